"""Reading requests. JSON text is checked by marshmallow schemas, and becomes the engine's values.

marshmallow's stock fields coerce, so `fields` has strict ones. A stock field or validator works too, and its message
comes out as `invalid_value`, in English. Raise `invalid(...)` for a code and a translation.
"""
