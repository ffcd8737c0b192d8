"""Looks for signs of a rigged shuffle in a log, from the cards alone, in one pass and in level memory.

`checks` counts the cards, `shares` says how odd a count is, `repeats` finds runs of rounds that come again, and
`answer` tells the result. The numbers here are chances and never money, so they are floats.
"""
