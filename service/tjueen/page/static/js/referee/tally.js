// Asks the API to add up the evening. A round that cannot be ruled on is left out, with its reason, so that the other
// rounds still count.

import { gainOrLoss } from "../amounts.js";
import { t } from "../words.js";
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
 * @property {string[]} ids the ids of the rounds in `tally`, in its order
 * @property {Map<string, Fault[]>} refused why each of the other rounds was refused, by id
 * @property {Fault[]} faults what is wrong with the starting chips or the buy-ins
 */

/**
 * Asks for the tally. If the API refuses some rounds or the chips, it asks again without them.
 * @type {(input: TallyInput) => Promise<Reply<TallyResult>>}
 */
async function fetchTally({ rounds, chips }) {
  /** @type {TallyResult["refused"]} */
  const refused = new Map();
  /** @type {Fault[]} */
  const faults = [];
  const countLeftOut = () => refused.size + (faults.length ? 1 : 0);
  while (true) {
    const sent = rounds.filter(({ id }) => !refused.has(id));
    const reply = await post("/tally", { ...(faults.length ? {} : chips), rounds: sent.map(({ request }) => request) });
    if (reply.answer) return { answer: { tally: reply.answer, ids: sent.map(({ id }) => id), refused, faults } };
    const leftOutBefore = countLeftOut();
    for (const fault of reply.problem?.errors ?? []) {
      const index = /^\/rounds\/(\d+)/.exec(fault.pointer)?.[1];
      const id = sent[Number(index)]?.id;
      if (id === undefined) faults.push(fault);
      else refused.set(id, [...(refused.get(id) ?? []), fault]);
    }
    // With nothing more to leave out, asking again would give the same reply.
    if (countLeftOut() === leftOutBefore) return reply;
  }
}

/**
 * Returns what to send for the evening (null if it is empty), the rounds that cannot be sent, and the chips' faults.
 * @param {Evening} evening
 */
function buildTallyInput({ rounds, people, starting_chips }) {
  const chipBuilder = new RequestBuilder();
  const start = chipBuilder.amount(starting_chips, "/starting_chips");
  const buyIns = people.flatMap(({ name, buy_ins }) => {
    const amounts = buy_ins.flatMap((typed) => chipBuilder.amount(typed, "/buy_ins") ?? []);
    // In the API, buy-ins replace the starting chips. On the page they come on top, so the start is sent as one more.
    if (amounts.length && start && gainOrLoss(start.digits) === "gain") amounts.push(start);
    return amounts.map((amount) => ({ name, amount }));
  });
  /** @type {TallyInput} */
  const input = { rounds: [], chips: { starting_chips: start, buy_ins: buyIns } };
  /** @type {TallyResult["refused"]} */
  const unsent = new Map();
  for (const round of rounds) {
    const builder = new RequestBuilder({ mustBeComplete: true });
    const request = builder.tallied(round);
    if (!round.dealer.name) builder.noteMissing("/dealer/name", t("The dealer has no name."));
    if (round.waiting.length && !round.scored) {
      unsent.set(round.id, [{ pointer: "", message: t("This round's cards are waiting for the referee.") }]);
    } else if (builder.faults.length) unsent.set(round.id, builder.faults);
    else input.rounds.push({ id: round.id, request });
  }
  return { input: rounds.length || buyIns.length ? input : null, unsent, faults: chipBuilder.faults };
}

const query = new Query(fetchTally);
/**
 * Saves building the request at every draw. A changed evening is always a new object.
 * @type {WeakMap<Evening, ReturnType<typeof buildTallyInput>>}
 */
const builtInputs = new WeakMap();

/**
 * Returns the latest tally, and asks for a new one if the evening has changed. `uncounted` holds faults by round id.
 * @param {Evening} evening
 */
export function eveningTally(evening) {
  const built = builtInputs.get(evening) ?? buildTallyInput(evening);
  builtInputs.set(evening, built);
  const { answer, problem, stale } = query.ask(built.input);
  const unsent = new Map(built.unsent);
  for (const round of evening.rounds) {
    const faults = unsent.has(round.id) && blockingFaults(round);
    if (faults) unsent.set(round.id, faults);
  }
  const refused = stale ? [] : (answer?.refused ?? []);
  return {
    tally: answer?.tally,
    ids: answer?.ids ?? [],
    stale,
    uncounted: new Map([...refused, ...unsent]),
    faults: [...built.faults, ...(answer?.faults ?? []), ...(problem?.errors ?? [])],
  };
}
