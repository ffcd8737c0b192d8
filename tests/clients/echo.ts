// Runs beside a typescript-fetch client: settles a round, and then again under the rules that came back.

import { Configuration, RefereeApi, type SettleRequest } from "./client";

declare const process: { argv: string[] };

async function main() {
  const referee = new RefereeApi(new Configuration({ basePath: process.argv[2] }));
  const settleRequest: SettleRequest = {
    rules: { preset: "spanish_21" },
    dealer: { cards: ["K", "8"] },
    players: [{ bet: 10, hands: [{ cards: ["6S", "7S", "8S"] }] }],
  };
  const first = await referee.settle({ settleRequest });
  settleRequest.rules = first.rules;
  const second = await referee.settle({ settleRequest });
  console.log(first.players[0].net, second.players[0].net);
}

main();
