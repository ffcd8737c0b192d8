"""Disputes: whether one round was played and paid right, and under which house rule it would have been.

`endpoint` is the way in. `ruling` tries the round under the `house_rules`, and `answer` and `wording` tell the result.
"""
