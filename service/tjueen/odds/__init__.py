"""Exact expected values, found by counting the ways in which the shoe can fall.

`questions` needs only the engine. The rest needs NumPy and is loaded on first use: `hand` answers a question about one
hand, and `analysis` one about a whole table. To follow the method, read `counting`, `tree`, `dealer`, `payoffs`,
`values` and `splits`, in that order.
"""
