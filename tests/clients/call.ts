import createClient from "openapi-fetch";
import type { components, paths } from "./tjueen.js";

declare const process: { argv: string[] };

const tjueen = createClient<paths>({ baseUrl: process.argv[2] });
const players = [{ bet: 7, hands: [{ cards: ["A", "K"] }] }];

const { data } = await tjueen.POST("/settle", {
  body: { rules: { preset: "vegas_6_to_5" }, dealer: { cards: ["9"] }, players },
});
const inForce: components["schemas"]["RulesInForce"] = data!.rules;
const echoed: components["schemas"]["SettleRequest"]["rules"] = data!.rules;
const { error } = await tjueen.POST("/settle", { body: { dealer: { cards: ["10", "7", "4"] }, players } });
const fault: components["schemas"]["ProblemError"] | undefined = error?.errors[0];

const dealt = await tjueen.POST("/play", { body: { players: [{ bet: 10 }], shoe: ["10", "10", "9", "7"] } });
const stood = await tjueen.POST("/play", { body: { ...dealt.data!.round, action: "stand" } });

// @ts-expect-error The types know the presets.
const misspelt: components["schemas"]["Rules"] = { preset: "vegas" };

console.log(data?.players[0].net, data?.rules.blackjack_pays, fault?.code, stood.data?.settlement?.players[0].net);
