"""Checks a whole log, and works out its rules.

`situations` counts the rounds that are alike, `judging` checks one of each, `inference` finds the rules, and
`report` sums up.
"""
