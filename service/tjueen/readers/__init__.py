"""Reads other programs' logs into rounds, for an audit.

`logs` opens a file as rows of named cells, `steps` picks and joins rows, and `rounds` reads each row as a round.
`guessing` finds the flags when none are given. These readers accept many ways of writing cards and amounts. The API's
own requests, in `schemas`, stay strict.
"""
