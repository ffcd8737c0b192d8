"""Audits: checks a whole log, works out its rules, and groups its faults.

Start with `endpoint`, which takes a `request`. `log` has the records that an audit works on, and `readers` make them
from a file. `judging` checks them, and `answer` and `wording` tell the result. `fairness` and `habits` are what
`--fairness` and `--review` add.
"""
