import createClient from "openapi-fetch";
import type { components, paths } from "./tjueen.js";

declare const process: { argv: string[] };

const tjueen = createClient<paths>({ baseUrl: process.argv[2] });
const players = [{ bet: 7, hands: [{ cards: ["A", "K"] }] }];

const { data } = await tjueen.POST("/settle", {
  body: { rules: { preset: "vegas_6_to_5" }, dealer: { cards: ["9"] }, players },
});
const echoed: components["schemas"]["SettleRequest"]["rules"] = data!.rules;
const { error } = await tjueen.POST("/settle", { body: { dealer: { cards: ["10", "7", "4"] }, players } });
const fault: components["schemas"]["ProblemError"] | undefined = error?.errors[0];

const dealt = await tjueen.POST("/play", { body: { players: [{ bet: 10 }], shoe: ["10", "10", "9", "7"] } });
const turn = dealt.data!;
const stood = await tjueen.POST("/play", {
  body: { ...turn.round, action: turn.actions[1], player: turn.table.next.player },
});

// @ts-expect-error The types know the rules' values.
const misspelt: components["schemas"]["Rules"] = { surrender: "lat" };

console.log(data?.players[0].net, data?.rules.blackjack_pays, fault?.code, stood.data?.settlement?.players[0].net);
