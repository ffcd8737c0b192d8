"""Reads logs into rounds, for an audit. `own` reads our own format, and the rest read other programs'.

`flags` say how. `files` opens a log as rows of named cells, with `tables`, or with `json_logs` and `paths`. `steps`
picks and joins rows, `rounds` reads each row, and `boxes` each box in it. `cells`, `cards`, `actions`, `amounts` and
`results` read one value, in the many ways that it may be written. `proposal` finds flags for a log that has none.
"""
