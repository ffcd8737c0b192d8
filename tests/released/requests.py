"""Seeded requests in a release's own vocabulary: its spec gives the rules, and its /play deals the rounds."""

import copy
from decimal import Decimal

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
ACTIONS = ["hit", "stand", "double", "split", "surrender", "insurance", "even_money", "decline"]
NAMES = ["Kari", "kari ", "Ola", "Åse", "李", "Per"]
JUNK = [None, True, "junk", "", -1, Decimal("6.5"), Decimal("0.001"), 10**20, [], [[]], {"junk": 1}, ["junk"] * 120]


class Requests:
    """`ask(path, body)` puts a request to the release, and gives its answer if it has one."""

    def __init__(self, rng, spec, ask):
        self.rng, self.ask = rng, ask
        self.schemas = spec["components"]["schemas"]
        self.rules = self.schemas["StrictRules"]["properties"]

    def value(self, schema):
        if "$ref" in schema:
            schema = self.schemas[schema["$ref"].rpartition("/")[2]]
        rng, kind = self.rng, schema["type"]
        if kind == "object":
            return {name: self.value(part) for name, part in schema["properties"].items() if rng.random() < 0.5}
        if kind == ["number", "null"]:  # a limit, which would make most bets irregular
            return rng.choice([None] * 8 + [5])
        if "enum" in schema:
            return rng.choice(schema["enum"])
        if kind == "array":
            return [self.value(schema["items"]) for _ in range(rng.randint(0, 4))]
        if "integer" in kind:
            return rng.choice([*range(schema["minimum"], schema["maximum"] + 1), *[None] * ("null" in kind)])
        choices = {
            "boolean": [True, False],
            "string": ["3:2", "6:5", "1:1", "2:1", "1:3"],
            "number": [1, 5, Decimal("0.5")],
        }
        return rng.choice(choices[kind])

    def table(self):
        share = self.rng.choice([0, 0.1, 0.4, 0.9])
        return {name: self.value(schema) for name, schema in self.rules.items() if self.rng.random() < share}

    def shoe(self, decks):
        rng = self.rng
        favourites = rng.choice([[], ["A", "K"], ["8", "A", "10"], ["A", "2", "3"], ["K", "10", "5"]])
        cards = sorted(
            ((rank, suit) for rank in RANKS for suit in "SHDC" * decks),
            key=lambda card: rng.random() * (0.15 if card[0] in favourites else 1),
        )
        suited = rng.random() < 0.7
        return [rank + suit * suited for rank, suit in cards[: rng.choice([70] * 9 + [rng.randint(0, 12)])]]

    def game(self):
        """Plays one round with a slip now and then, and gives the record at each step."""
        rng, rules = self.rng, self.table()
        bets = [rules.get("chip", 1) * rng.choice([1, 3, 5, 10, 1001]) for _ in range(rng.choice([1, 1, 2, 4]))]
        players = [{"bet": bet, "name": rng.choice(NAMES)} for bet in bets]
        shoe = self.shoe(rules.get("decks", rng.choice([1, 1, 1, 6])))
        shoe = [card for card in shoe if rules.get("pack") != "spanish" or not card.startswith("10")]
        if shoe and shoe[0] not in RANKS:
            side_bets = rng.sample(list(self.schemas["SideBets"]["properties"]), 2)
            players[0] |= {"side_bets": dict.fromkeys(side_bets, bets[0]), "bankroll": bets[0] * rng.randint(3, 6)}
        turn = self.ask("/play", {"rules": rules, "dealer": {"name": "Ola"}, "players": players, "shoe": shoe})
        records = []
        while turn:
            records.append(turn["round"] | {"rules": rules})
            round = turn["round"] | {"player": turn["table"]["next"]["player"] or 0}
            if rng.random() < 0.25:
                amount = {"amount": rng.choice([0, 1, 5, Decimal("0.001"), 5000])} if rng.random() < 0.6 else {}
                self.ask("/play", round | {"action": rng.choice(ACTIONS + turn["actions"] * 3)} | amount)
            if not turn["actions"]:
                break
            action = "split" if "split" in turn["actions"] and rng.random() < 0.8 else rng.choice(turn["actions"])
            turn = self.ask("/play", round | {"action": action})
        return records

    def misplayed(self, record):
        rng, record = self.rng, copy.deepcopy(record)
        record["shoe"] = record["shoe"][: rng.choice([0, 0, 1, 8])]
        for _ in range(rng.choice([0, 1, 1, 2, 3])):
            player = rng.choice(record["players"])
            hand, card = rng.choice(player["hands"]), rng.choice(RANKS)
            pile = rng.choice([hand, record["dealer"]])
            owner, change = rng.choice(
                [
                    (pile, {"cards": [*pile["cards"], card]}),
                    (pile, {"cards": pile["cards"][:-1]}),
                    (record["dealer"], {"cards": rng.choice([["A", "K"], ["Q", "A"], ["A"], ["K"], ["A", "6"]])}),
                    (hand, {rng.choice(["doubled", "surrendered", "stood"]): rng.random() < 0.8}),
                    (hand, {"doubled": True, "stood": False, "double_amount": rng.choice([1, 5, 2000])}),
                    (hand, {"doubled": True, "cards_at_double": rng.randint(2, 4)}),
                    (player, {"insurance": rng.choice([0, 1, 5, 2000])}),
                    (player, {rng.choice(["even_money", "declined"]): True}),
                    (player, {"hands": [*player["hands"], {"cards": [*hand["cards"][:1], card]}][:8]}),
                    (record, {"rules": self.table()}),
                ]
            )
            owner |= change
        return record

    def remembered(self, record):
        """With some cards forgotten, and totals that are mostly right."""
        rng, record = self.rng, copy.deepcopy(record) | {"shoe": []}
        for pile in [record["dealer"], *(hand for player in record["players"] for hand in player["hands"])]:
            cards = pile.get("cards", [])
            if len(cards) < 2 or rng.random() < 0.4:
                continue
            pips = [min(RANKS.index(card.rstrip("SHDC")) + 1, 10) for card in cards]
            total = sum(pips) + (10 if 1 in pips and sum(pips) <= 11 else 0)
            forgotten = [rng.choice(["?", card, card.rstrip("SHDC")]) for card in cards]
            pile |= rng.choice([{"total": total}] * 9 + [{"total": rng.randint(4, 26)}, {"blackjack": True}])
            pile["cards"] = forgotten
            if rng.random() < 0.3:
                del pile["cards"]
        return record

    def paid(self, record):
        """As a table with other rules would have paid it, or as nobody would."""
        rng, record = self.rng, copy.deepcopy(record)
        elsewhere = self.ask("/dispute", record | {"rules": record["rules"] | self.table()})
        settled = elsewhere and elsewhere["settlement"]
        for seat, player in enumerate(record["players"]):
            figure = rng.choice(["net", "returned"])
            if rng.random() < 0.8:
                player[f"paid_{figure}"] = settled["players"][seat][figure] if settled else player["bet"]
        return record

    def malformed(self, request):
        rng, request = self.rng, copy.deepcopy(request)
        for _ in range(rng.randint(1, 3)):
            owner = request
            while owner:
                key = rng.choice(list(owner) if isinstance(owner, dict) else range(len(owner)))
                if isinstance(owner[key], dict | list) and rng.random() < 0.7:
                    owner = owner[key]
                    continue
                if isinstance(owner, dict) and rng.random() < 0.4:
                    owner[f"{key}_junk"] = owner.pop(key)
                else:
                    owner[key] = copy.deepcopy(rng.choice(JUNK))
                break
        return request

    def put_all(self, games):
        rng, ask, evening = self.rng, self.ask, []
        for number in range(1, games + 1):
            if not (records := self.game()):
                continue
            for record in (rng.choice(records), self.misplayed(rng.choice(records))):
                ask("/evaluate", record)
                ask("/advise", record | {"seen": rng.sample(RANKS, rng.randint(0, 5))})
            ask("/play", self.misplayed(rng.choice(records)) | rng.choice([{}, {"action": rng.choice(ACTIONS)}]))
            for record in (records[-1], self.misplayed(records[-1]), self.misplayed(records[-1])):
                ask("/settle", record)
                ask("/dispute", self.paid(record))
            for record in (self.remembered(records[-1]), self.remembered(self.misplayed(records[-1]))):
                ask(rng.choice(["/evaluate", "/settle"]), record)
                ask("/dispute", self.paid(record))
            ask(rng.choice(["/evaluate", "/settle", "/dispute", "/play", "/advise"]), self.malformed(records[-1]))
            evening.append(rng.choice([records[-1]] * 3 + [self.misplayed(records[-1])]))
            if number % 3 == 0:
                shared = {"rules": self.table(), "rounds": evening}
                ask("/settle/batch", shared)
                ask("/tally", shared | rng.choice([{}, {"starting_chips": 100}]))
                ask(rng.choice(["/settle/batch", "/tally"]), self.malformed(shared))
                if number % 12 == 0:
                    log = [self.paid(one) for one in evening]
                    ask("/audit", {"rounds": [{key: one[key] for key in ("dealer", "players")} for one in log] * 3})
                evening = []
            if number % 10 == 0:
                ask("/analyze", {"rules": self.table()})
                ask("/review", records[-1])
            if number % 40 == 0:
                ask("/cases", {"rules": self.table()})
