// Asks the API about the round on the screen, and gathers the replies into one `RoundStatus` for the views.

import { screen } from "../screen.js";
import { isBlank, isEmpty } from "../table/round.js";
import { t } from "../words.js";
import { post, Query } from "./api.js";
import { RequestBuilder } from "./requests.js";

/** @type {() => Query<Api["EvaluateRequest"], Api["Evaluation"]>} */
export const newEvaluationQuery = () => new Query((request) => post("/evaluate", request));

/** One query for each thing that the views ask about. */
export const queries = {
  evaluate: newEvaluationQuery(),
  /** @type {Query<object, Api["Ruling"]>} */
  dispute: new Query((request) => post("/dispute", request)),
  /** @type {Query<object, Api["Tally"]>} */
  score: new Query((request) => post("/tally", request)),
  /** @type {Query<object, Api["Advice"]>} */
  advise: new Query((request) => post("/advise", request)),
  /** @type {Query<object, Api["Review"]>} */
  review: new Query((request) => post("/review", request)),
  /** @type {Query<Api["AnalyzeRequest"], Api["Analysis"]>} */
  analyze: new Query((request) => post("/analyze", request)),
};

/**
 * Returns the position in a reply from `/evaluate`. The API refuses irregular play, but its refusal still gives the
 * position after the remedies.
 * @param {Reply<Api["Evaluation"]>} reply
 */
export const positionIn = ({ answer, problem }) => answer ?? problem?.remedied;

/**
 * Returns the position of exactly this round, if the API has already given it.
 * @param {Round} round
 */
export const knownPosition = (round) => positionIn(queries.evaluate.replyTo(new RequestBuilder().inPlay(round)));

/**
 * Returns what must be filled in or corrected before the round can be saved. It does not ask the API.
 * @type {(round: Round) => Fault[]}
 */
export function faultsBeforeSaving(round) {
  const builder = new RequestBuilder({ mustBeComplete: true });
  builder.tallied(round);
  // The dealer's cards may be among the waiting taps.
  const faults = builder.faults.filter(({ pointer }) => !(round.waiting.length && pointer === "/dealer/cards"));
  const message = t("The dealer has this name too. Has the dealer changed?");
  round.players.forEach(({ person }, seat) => {
    if (person && person === round.dealer.person) faults.push({ pointer: `/players/${seat}/name`, message });
  });
  return faults;
}

/**
 * @typedef {object} RoundStatus
 * @property {Api["Evaluation"]} [position] where the round stands
 * @property {boolean} stale the position is from before the last tap
 * @property {boolean} over no more cards are due
 * @property {boolean} [unfinished] the referee has said that the round cannot be settled yet
 * @property {boolean} blocked something has to be corrected before there can be a ruling
 * @property {LatestReply<Api["Ruling"]>} ruling
 * @property {{nets?: string[], stale: boolean}} result each player's net, by seat
 * @property {Fault[]} faults everything to mark on the screen, whether it blocks the ruling or not
 */

/**
 * Returns the status of a round in which only the score is kept. Its nets come from a tally of that one round.
 * @type {(round: Round) => RoundStatus}
 */
function scoredRoundStatus(round) {
  const builder = new RequestBuilder({ mustBeComplete: true });
  // A tally needs names, and the seats may have none yet.
  const players = round.players.map((player) => ({ ...player, name: "player" }));
  const request = { rounds: [builder.tallied({ ...round, dealer: { ...round.dealer, name: "dealer" }, players })] };
  const { answer, problem, stale } = queries.score.ask(builder.faults.length ? null : request);
  const refused = (problem?.errors ?? []).map((one) => ({ ...one, pointer: one.pointer.replace("/rounds/0", "") }));
  const over = round.players.every(({ result }) => result);
  const faults = [...(screen.showMissing || over ? faultsBeforeSaving(round) : []), ...(stale ? [] : refused)];
  return {
    stale,
    over,
    unfinished: !over,
    blocked: faults.length > 0,
    ruling: { stale: false },
    result: { nets: answer?.rounds?.[0].nets, stale },
    faults,
  };
}

/**
 * Returns what is known about the round now, and sends whichever requests are out of date.
 * @type {(editor: Editor) => RoundStatus}
 */
export function roundStatus({ round, aim }) {
  // These are shown only in a sheet, so their retries stop when the sheet closes.
  if (!screen.sheet) for (const query of [queries.advise, queries.review]) query.ask(null);
  if (round.scored) return scoredRoundStatus(round);
  const tapsWait = round.waiting.length > 0;

  const partial = new RequestBuilder();
  const evaluation = queries.evaluate.ask(partial.inPlay(round));
  const position = isBlank(round) && evaluation.stale ? undefined : positionIn(evaluation);
  const over = position?.next_card === null && !tapsWait && !evaluation.failure;

  const complete = new RequestBuilder({ mustBeComplete: true });
  const dispute = complete.dispute(round);
  // Nobody taps Stand when entering hand by hand, so there only a settlement can show that the round is over.
  const wantsRuling = screen.showRuling || over || (aim && !isEmpty(round.dealer));
  const ruling = queries.dispute.ask(wantsRuling && !complete.faults.length && !tapsWait ? dispute : null);

  // Irregular play that has a remedy is marked, but it does not block the ruling.
  const refusal = evaluation.stale ? undefined : evaluation.problem;
  const remedied = refusal?.remedied ? refusal.errors : [];
  const blocking = [
    ...(screen.showMissing ? faultsBeforeSaving(round) : []),
    ...(screen.showRuling || over ? complete.faults : partial.faults),
    ...(refusal?.remedied ? [] : (refusal?.errors ?? [])),
    ...(ruling.stale ? [] : (ruling.problem?.errors ?? [])),
  ];
  return {
    position,
    stale: evaluation.stale,
    over,
    unfinished: wantsRuling ? !ruling.stale && ruling.answer?.settlement === null : !evaluation.stale && !tapsWait,
    blocked: blocking.length > 0,
    ruling,
    result: { nets: ruling.answer?.settlement?.players.map(({ net }) => net), stale: ruling.stale },
    faults: screen.showRuling ? blocking : [...blocking, ...remedied], // a ruling tells of those itself
  };
}

/**
 * Returns whether a round has begun, and is not known to lack a card or a result.
 * @param {Editor} editor
 */
export const mayBeFinished = (editor) => !isBlank(editor.round) && !roundStatus(editor).unfinished;
