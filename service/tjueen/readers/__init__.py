"""Reads other programs' logs into rounds, for an audit.

These readers accept many ways of writing cards and amounts. The API's own requests, in `schemas`, stay strict.
"""
