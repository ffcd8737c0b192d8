"""Runs beside a generated client."""

import sys

from tjueen_client import Client
from tjueen_client.api.game import play
from tjueen_client.api.referee import settle
from tjueen_client.models import (
    Action,
    BettingPlayer,
    DealerWithUpcard,
    Hand,
    PlayRequest,
    PresetName,
    Problem,
    Rules,
    SeatedPlayer,
    Settlement,
    SettleRequest,
    Surrender,
)

client = Client(sys.argv[1], raise_on_unexpected_status=True)
players = [BettingPlayer(bet=7, hands=[Hand(cards=["A", "K"])])]

vegas = Rules(preset=PresetName.VEGAS_6_TO_5, surrender=Surrender.LATE)
won = settle.sync(client=client, body=SettleRequest(rules=vegas, dealer=DealerWithUpcard(cards=["9"]), players=players))
assert isinstance(won, Settlement)
echoed = SettleRequest(rules=won.rules, dealer=DealerWithUpcard(cards=["9"]), players=players)
assert settle.sync(client=client, body=echoed) == won
refused = settle.sync(
    client=client, body=SettleRequest(dealer=DealerWithUpcard(cards=["10", "7", "4"]), players=players)
)
assert isinstance(refused, Problem)

dealt = play.sync(client=client, body=PlayRequest(players=[SeatedPlayer(bet=10)], shoe=["10", "10", "9", "7"]))
round = dealt.round_
round.action = Action.STAND
stood = play.sync(client=client, body=round)

print(won.players[0].net, won.rules.blackjack_pays, refused.errors[0].code, stood.settlement.players[0].net)
