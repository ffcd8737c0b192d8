// The evening added up. A round that cannot be ruled on is left out and says why, so that it costs the others nothing.

import { currentState } from "../store/store.js";
import { gainOrLoss, t } from "../words.js";
import { post, Query } from "./api.js";
import { RequestBuilder } from "./requests.js";
import { blockingFaults } from "./waiting-taps.js";

/**
 * @typedef {object} TallyInput
 * @property {{id: string, request: object}[]} rounds
 * @property {Pick<Api["TallyRequest"], "starting_chips" | "buy_ins">} chips
 *
 * @typedef {object} TallyResult
 * @property {Api["Tally"]} tally
 * @property {string[]} ids of the rounds in `tally`
 * @property {Map<string, Fault[]>} refused by id
 * @property {Fault[]} faults of the chips
 */

/** @type {(asked: TallyInput) => Promise<Reply<TallyResult>>} */
async function fetchTally({ rounds, chips }) {
  /** @type {TallyResult["refused"]} */
  const refused = new Map();
  /** @type {Fault[]} */
  const faults = [];
  for (;;) {
    const sent = rounds.filter(({ id }) => !refused.has(id));
    const reply = await post("/tally", { ...(!faults.length && chips), rounds: sent.map(({ request }) => request) });
    if (reply.answer) return { answer: { tally: reply.answer, ids: sent.map(({ id }) => id), refused, faults } };
    const before = refused.size + Number(faults.length > 0);
    for (const fault of reply.problem?.errors ?? []) {
      const id = sent[Number(/^\/rounds\/(\d+)/.exec(fault.pointer)?.[1])]?.id;
      if (id === undefined) faults.push(fault);
      else refused.set(id, [...(refused.get(id) ?? []), fault]);
    }
    if (refused.size + Number(faults.length > 0) === before) return reply;
  }
}

/** @param {Evening} evening */
function buildTallyInput({ rounds, people, starting_chips }) {
  const own = new RequestBuilder();
  const start = own.amount(starting_chips, "/starting_chips");
  const buyIns = people.flatMap(({ name, buy_ins }) => {
    const amounts = buy_ins.flatMap((typed) => own.amount(typed, "/buy_ins") ?? []);
    // To the API, buy-ins take the place of the starting chips. At the table they come on top.
    if (amounts.length && start && gainOrLoss(start.digits) === "gain") amounts.push(start);
    return amounts.map((amount) => ({ name, amount }));
  });
  /** @type {TallyInput} */
  const asked = {
    rounds: [],
    chips: { starting_chips: start, buy_ins: buyIns },
  };
  /** @type {TallyResult["refused"]} */
  const unsent = new Map();
  for (const round of rounds) {
    const builder = new RequestBuilder(true);
    const request = builder.tallied(round);
    if (round.waiting.length && !round.scored) {
      unsent.set(round.id, [{ pointer: "", message: t("Its cards are waiting for the referee.") }]);
    } else if (builder.faults.length) unsent.set(round.id, builder.faults);
    else asked.rounds.push({ id: round.id, request });
  }
  return { asked: rounds.length || buyIns.length ? asked : null, unsent, faults: own.faults };
}

const query = new Query(fetchTally);
/** @type {WeakMap<Evening, ReturnType<typeof buildTallyInput>>} */
const builtInputs = new WeakMap();

export function eveningTally() {
  const builder = builtInputs.get(currentState.evening) ?? buildTallyInput(currentState.evening);
  builtInputs.set(currentState.evening, builder);
  const { answer, problem, stale } = query.ask(builder.asked);
  const unsent = new Map(builder.unsent);
  for (const round of currentState.evening.rounds) {
    const faults = unsent.has(round.id) && blockingFaults(round);
    if (faults) unsent.set(round.id, faults);
  }
  return {
    tally: answer?.tally,
    ids: answer?.ids ?? [],
    stale,
    uncounted: new Map([...(stale ? [] : (answer?.refused ?? [])), ...unsent]),
    faults: [...builder.faults, ...(answer?.faults ?? []), ...(problem?.errors ?? [])],
  };
}
