"""Runs beside OpenAPI Generator's Python client: plays a round of three seats, and takes it to every other route."""

import sys

import openapi_client as tjueen

client = tjueen.ApiClient(tjueen.Configuration(host=sys.argv[1]))
game, referee = tjueen.GameApi(client), tjueen.RefereeApi(client)
odds, service = tjueen.OddsApi(client), tjueen.ServiceApi(client)

seats = [tjueen.SeatedPlayer(name=name, bet=7.5) for name in ("Kari", "Per", "Åse")]
shoe = ["A", "10", "10", "9", "K", "10", "6", "9"]
rules = tjueen.Rules(preset="vegas_6_to_5", split_on=tjueen.SplitOn.SPLIT_ON_RANK)
turn = game.play(tjueen.PlayRequest(dealer=tjueen.Dealer(name="Ola"), players=seats, shoe=shoe, rules=rules))
print(odds.advise(tjueen.AdviseRequest.from_dict(turn.round.to_dict())).best.value)
while turn.actions:
    turn.round.action, turn.round.player = tjueen.Action.STAND, turn.table.next.player
    turn = game.play(turn.round)

round = turn.round.model_dump(exclude_none=True, mode="json")
request = tjueen.SettleRequest.from_dict(round)
request.rules = turn.settlement.rules
print(*(player.net for player in referee.settle(request).players))
print(referee.evaluate(tjueen.EvaluateRequest.from_dict(round)).next.step.value)
print(referee.dispute(tjueen.DisputeRequest.from_dict(round)).verdict.value)
print(odds.review(tjueen.ReviewRequest.from_dict(round)).players[2].mistakes)

batch = referee.settle_batch(tjueen.BatchRequest.from_dict({"rounds": [round | {"id": 1}, round | {"id": "two"}]}))
print(*(result.id.actual_instance for result in batch.results))
print(referee.tally(tjueen.TallyRequest.from_dict({"rounds": [round]})).balances[0].net)
print(referee.audit(tjueen.AuditRequest.from_dict({"rounds": [round]})).faulty)

spanish = next(preset for preset in service.list_presets().presets if preset.name == "spanish_21")
print(odds.analyze(tjueen.AnalyzeRequest(rules=spanish.rules)).rules.bonuses.spades_777)
print(game.cases(tjueen.CasesRequest(rules=spanish.rules)).rules.pack.value)
print(service.health().status, "tjueen_requests_total" in service.metrics())

try:
    referee.settle(tjueen.SettleRequest.from_dict(round | {"dealer": {"cards": ["10", "7", "4"]}}))
except tjueen.ApiException as refusal:
    print(refusal.data.errors[0].code)
