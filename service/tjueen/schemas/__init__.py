"""Requests: from JSON text to the engine's values, checked by marshmallow."""
