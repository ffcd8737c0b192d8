"""The answers of /evaluate, /settle and /play, refusals, and the parts that the other jobs' answers share.

The Python API returns these types, and the spec is built from them. So their docstrings and `doc(...)` are public.
"""
