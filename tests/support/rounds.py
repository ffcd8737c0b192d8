"""Rounds in shorthand: `table("10 7", "8 3 K doubled | 8 9", decks=1)`."""

FLAGS = ("doubled", "surrendered", "stood")


def hand(text, **details):
    words = text.split()
    flags = {word: True for word in words if word in FLAGS}
    return {"cards": [word for word in words if word not in FLAGS], **flags, **details}


def player(*hands, bet=10, **details):
    parts = [one for part in hands for one in (map(hand, part.split("|")) if isinstance(part, str) else [part])]
    return {"hands": parts, **({"bet": bet} if bet else {}), **details}


def table(dealer, *players, shoe=None, seen=None, **rules):
    round = {"players": [player(one) if isinstance(one, str) else one for one in players]}
    if dealer is not None:
        round["dealer"] = {"cards": dealer.split()}
    piles = {name: cards.split() for name, cards in (("shoe", shoe), ("seen", seen)) if cards is not None}
    return round | piles | ({"rules": rules} if rules else {})


def pick(item, *names):
    return tuple(item[name] for name in names)
