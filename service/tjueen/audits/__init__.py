"""Audits: checks a whole log, works out its rules, and groups its faults.

`endpoint` is the way in. `readers` turn a file into the records of `log`, `judging` checks them, and `answer` and
`wording` tell the result. `fairness` and `habits` are what `--fairness` and `--review` add.
"""
