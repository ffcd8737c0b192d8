"""The engine's codes and results, put into English or Norwegian.

A template is an English clause, with no capital or full stop, and the catalogue under locale/ translates it.
`sentence` adds those two last, so that one clause can stand inside another. `say` is always a `Translator`.
"""
