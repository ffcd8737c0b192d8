"""The answers: their types, and the functions that build them from the engine's results.

The Python API returns these types, and the spec is built from them. So their docstrings and `doc(...)` are public.
"""
