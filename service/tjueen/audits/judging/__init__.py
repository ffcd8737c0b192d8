"""Checks a whole log, and works out its rules.

`situations` says which rounds are alike, and `counting` counts them. `judging` checks one round, `inference` finds the
rules, `coverage` the topics that are missing, and `report` sums up.
"""
