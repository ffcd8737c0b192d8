"""Exact expected values, found by counting the ways in which the shoe can fall: /advise, /analyze and /review.

Start at `endpoint`, which turns a request into one of the `questions`, and the result into an `answer` or a
`review_answer`, in the words of `wording`. For a review, `replay` finds the choices that were made, and `decisions`
what each cost. None of these needs NumPy.

The rest does, and is loaded on first use. Read it in this order:

1. `counting`, `tree` and `suits`: cards as counts, every hand that there is, and the chances of its suits.
2. `payoffs`, `dealer` and `values`: what a hand nets, how the dealer ends, and so what each play is worth.
3. `split_steps`, `resplits` and `splits`: what a split is worth.
4. `hand`: the answer about one hand, with the `caveats` that apply to it.
5. `best_play`, `chart`, `side_bets` and `analysis`: the answer about a whole table.
"""
