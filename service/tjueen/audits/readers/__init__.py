"""Reads other programs' logs into rounds, for an audit.

`files` opens a log as rows of named cells, `steps` picks and joins rows, and `rounds` reads each row by the flags.
These readers accept many ways of writing cards and amounts. The API's own requests, in `schemas`, stay strict.
"""
