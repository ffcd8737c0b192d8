"""Answers: their typed shapes, which the spec and the Python API share, and how the engine's results fill them."""
