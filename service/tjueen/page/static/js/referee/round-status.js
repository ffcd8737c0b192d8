// All that the referee has to say about the round on the screen.

import { screen } from "../screen.js";
import { isBlank, isEmpty } from "../table/round.js";
import { t } from "../words.js";
import { post, Query } from "./api.js";
import { RequestBuilder } from "./requests.js";

/** @type {() => Query<Api["EvaluateRequest"], Api["Evaluation"]>} */
export const newEvaluationQuery = () => new Query((request) => post("/evaluate", request));

export const queries = {
  evaluate: newEvaluationQuery(),
  /** @type {Query<object, Api["Ruling"]>} */
  dispute: new Query((request) => post("/dispute", request)),
  /** @type {Query<object, Api["Tally"]>} */
  score: new Query((request) => post("/tally", request)),
  /** @type {Query<object, Api["Advice"]>} */
  advise: new Query((request) => post("/advise", request)),
  /** @type {Query<Api["AnalyzeRequest"], Api["Analysis"]>} */
  analyze: new Query((request) => post("/analyze", request)),
};

/**
 * Irregular play is refused, but the refusal says where the round would stand.
 * @param {Reply<Api["Evaluation"]>} reply
 */
export const positionIn = ({ answer, problem }) => answer ?? problem?.remedied;

/**
 * Where this very round stands, if the referee has said.
 * @param {Round} round
 */
export const knownPosition = (round) => positionIn(queries.evaluate.replyTo(new RequestBuilder().round(round)));

/**
 * What keeps a round from joining the evening.
 * @type {(round: Round) => Fault[]}
 */
export function faultsBeforeSaving(round) {
  const builder = new RequestBuilder(true);
  builder.tallied(round);
  const message = t("The dealer has this name too. Did the deal pass?");
  const twice = round.players.flatMap(({ name }, seat) =>
    name && name === round.dealer.name ? [{ pointer: `/players/${seat}/name`, message }] : [],
  );
  const mayBeWaiting = (/** @type {Fault} */ { pointer }) => round.waiting.length && pointer === "/dealer/cards";
  return [...builder.faults.filter((fault) => !mayBeWaiting(fault)), ...twice];
}

/**
 * @typedef {object} RoundStatus
 * @property {Api["Evaluation"]} [position]
 * @property {boolean} stale the position is from before the last tap
 * @property {boolean} over no card is due
 * @property {boolean} [unfinished] the referee has said that it cannot be settled as it stands
 * @property {boolean} blocked something has to be corrected before there can be a ruling
 * @property {LatestReply<Api["Ruling"]>} ruling
 * @property {{nets?: string[], stale: boolean}} result
 * @property {Fault[]} faults
 */

/** @type {(round: Round) => RoundStatus} */
function scoredRoundStatus(round) {
  const builder = new RequestBuilder(true);
  const players = round.players.map((player) => ({ ...player, name: "player" }));
  const request = { rounds: [builder.tallied({ ...round, dealer: { ...round.dealer, name: "dealer" }, players })] };
  const { answer, problem, stale } = queries.score.ask(builder.faults.length ? null : request);
  const refused = (problem?.errors ?? []).map((one) => ({ ...one, pointer: one.pointer.replace("/rounds/0", "") }));
  const over = round.players.every(({ result }) => result);
  const faults = [...(screen.showMissing || over ? faultsBeforeSaving(round) : []), ...(stale ? [] : refused)];
  return {
    stale,
    over,
    blocked: faults.length > 0,
    ruling: { stale: false },
    result: { nets: answer?.rounds?.[0].nets, stale },
    faults,
  };
}

/** @type {(editor: Editor) => RoundStatus} */
export function roundStatus({ round, aim }) {
  if (!screen.sheet) queries.advise.ask(null);
  if (round.scored) return scoredRoundStatus(round);
  const [live, whole] = [new RequestBuilder(), new RequestBuilder(true)];
  const evaluation = queries.evaluate.ask(live.round(round));
  const position = isBlank(round) && evaluation.stale ? undefined : positionIn(evaluation);
  const over = position?.next_card === null && !round.waiting.length && !evaluation.failure;
  const request = whole.dispute(round);
  // Hand by hand, nobody taps Stand, so only a settlement shows that the round is whole.
  const due = screen.showRuling || over || (aim && !isEmpty(round.dealer));
  const ruling = queries.dispute.ask(due && !whole.faults.length && !round.waiting.length ? request : null);
  const refusal = evaluation.stale ? undefined : evaluation.problem;
  const blocking = [
    ...(screen.showMissing ? faultsBeforeSaving(round) : []),
    ...(screen.showRuling || over ? whole : live).faults,
    ...(refusal?.remedied ? [] : (refusal?.errors ?? [])),
    ...(ruling.stale ? [] : (ruling.problem?.errors ?? [])),
  ];
  const faults = [...blocking, ...(refusal?.remedied ? refusal.errors : [])];
  const nets = ruling.answer?.settlement?.players.map(({ net }) => net);
  const unfinished = due
    ? !ruling.stale && ruling.answer?.settlement === null
    : !evaluation.stale && !round.waiting.length;
  return {
    position,
    stale: evaluation.stale,
    over,
    unfinished,
    blocked: blocking.length > 0,
    ruling,
    result: { nets, stale: ruling.stale },
    faults,
  };
}
