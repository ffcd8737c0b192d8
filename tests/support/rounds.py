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


def dealt_by(name, round):
    return round | {"dealer": round["dealer"] | {"name": name}}


def settled(api, round, *names):
    """Some fields of each of the first player's hands."""
    return [pick(one, *names) for one in api.ok("/settle", round)["players"][0]["hands"]]


def evaluated(api, round):
    """The first player's first hand."""
    return api.ok("/evaluate", round)["players"][0]["hands"][0]


def findings(api, round, *names):
    return [pick(one, *names) for one in api.ok("/dispute", round)["findings"]]


def played(api, round, *moves):
    """The last turn of a game. A move is an action, or an action and its amount."""
    turn = api.ok("/play", round)
    for move in moves:
        action, *amount = move.split()
        move = {"action": action, "amount": int(*amount) if amount else None, "player": turn["table"]["next"]["player"]}
        turn = api.ok("/play", turn["round"] | move)
    return turn
