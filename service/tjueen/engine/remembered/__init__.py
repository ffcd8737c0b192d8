"""Hands that are remembered in part: by a total, as bust, or with `?` or `...` for cards that nobody saw.

`filling` gives each unknown card a stand-in, which `stand_ins` searches for, so that the rest of the engine can treat
the hand like any other. `examination` then takes back what only the stand-ins made of it. `assumptions` lists what
was taken on trust, which is nothing where the record has all the cards.
"""
