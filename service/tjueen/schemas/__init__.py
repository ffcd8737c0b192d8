"""Reading requests. JSON text is checked by marshmallow schemas, and becomes the engine's values."""
