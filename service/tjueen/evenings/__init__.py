"""Evenings: each person's balance over many rounds, and who pays whom at the end.

`endpoint` is the way in, `tally` adds up the rounds, and `answer` tells the result.
"""
