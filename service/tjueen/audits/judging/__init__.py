"""Checks a whole log, and works out its rules.

Start with `report`, whose `audit_log` runs the rest and sums up. `records` judges one round. `situations` says which
rounds are alike, and `counting` counts them. `inference` finds the rules, and `coverage` the topics that are missing.
"""
