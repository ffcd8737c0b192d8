// Runs beside a typescript-fetch client: settles a round, and then again under the rules that came back.
// Then it plays a round of three seats.

import { Configuration, GameApi, RefereeApi, type SettleRequest } from "./client";

declare const process: { argv: string[] };

async function main() {
  const configuration = new Configuration({ basePath: process.argv[2] });
  const referee = new RefereeApi(configuration);
  const settleRequest: SettleRequest = {
    rules: { preset: "spanish_21" },
    dealer: { cards: ["K", "8"] },
    players: [{ bet: 10, hands: [{ cards: ["6S", "7S", "8S"] }] }],
  };
  const first = await referee.settle({ settleRequest });
  settleRequest.rules = first.rules;
  const second = await referee.settle({ settleRequest });
  console.log(first.players[0].net, second.players[0].net);

  const game = new GameApi(configuration);
  const players = [{ bet: 10 }, { bet: 10 }, { bet: 10 }];
  let turn = await game.play({ playRequest: { players, shoe: ["A", "10", "10", "9", "K", "10", "6", "9"] } });
  while (!turn.settlement) {
    turn = await game.play({ playRequest: { ...turn.round, action: "stand", player: turn.table.next.player } });
  }
  console.log(...turn.settlement.players.map((player) => player.net));
}

main();
