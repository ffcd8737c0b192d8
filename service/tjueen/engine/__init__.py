"""The game of blackjack itself.

It takes and returns plain values, uses only the standard library, and gives codes that `wording` turns into sentences.
"""
