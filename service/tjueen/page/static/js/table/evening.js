// Saves rounds in the evening and removes them, and starts a new evening.

import { pageData } from "../page-data.js";
import { openRound } from "../route.js";
import { notify, ROUND_DEFAULTS, updateScreen } from "../screen.js";
import { changeAndOfferUndo, changeState, currentState, RefusedChange } from "../store/store.js";
import { t } from "../words.js";
import { ownRound, roundNumber, undoScope } from "./editor.js";
import { removeAndOfferUndo } from "./edits.js";
import { everyone, findOrAddPerson, hasSeat, personNamed } from "./people.js";
import { FIRST_HAND, isBlank, newEditor, newRound, seatsOf } from "./round.js";
import { applySeating, followSeats, isSeated, nextSeating, passDeal, seatingOf } from "./seating.js";

/**
 * Returns a copy of the round in which every seat is one of the evening's people, and adds those who are new. An empty
 * seat goes to whoever has it in the `saved` version, or else to somebody new, such as "Player 2".
 * @type {(state: State, round: Round, saved?: Round) => Round}
 */
function withPeopleSeated(state, round, saved) {
  const copy = structuredClone(round);
  const people = (state.evening.people = everyone(state));
  const seats = seatsOf(copy);
  // The named seats go first, so that their names are taken.
  for (const seat of [...seats.filter(({ name }) => name), ...seats.filter(({ name }) => !name)]) {
    const number = seats.indexOf(seat);
    const newcomer = { person: null, name: number ? unusedName(people, number) : t("Dealer") };
    const person = findOrAddPerson(people, seat.name ? seat : ((saved && seatsOf(saved)[number]) ?? newcomer));
    Object.assign(seat, { person: person.id, name: person.name });
    if ("bet" in seat) person.bet ||= seat.bet;
  }
  return copy;
}

/** @type {(people: Person[], firstNumber: number) => string} */
function unusedName(people, firstNumber) {
  let number = firstNumber;
  while (personNamed(people, t("Player {number}", { number }))) number++;
  return t("Player {number}", { number });
}

/**
 * Adds a round to the evening, or replaces the one with the same id. Returns the round as it was saved.
 * @type {(state: State, round: Round) => Round}
 */
function putInEvening(state, round) {
  const { rounds } = state.evening;
  const saved = rounds.find(({ id }) => id === round.id);
  if (!saved && rounds.length === pageData.limits.rounds) {
    const most = rounds.length;
    throw new RefusedChange(t("An evening holds at most {most} rounds. Export it, and start a new one.", { most }));
  }
  const joining = withPeopleSeated(state, round, saved);
  state.evening.rounds = saved ? rounds.map((one) => (one === saved ? joining : one)) : [...rounds, joining];
  return joining;
}

/**
 * Returns whether a round's dealer has no name although others do. The money would then go to somebody invented.
 * @type {(state: State, round: Round) => boolean}
 */
export const lacksDealer = (state, round) =>
  !round.dealer.name && everyone(state).length > 0 && !roundNumber(state, round.id);

/** @type {WeakMap<State, Evening>} */
const eveningsSoFar = new WeakMap();

/**
 * Returns the evening with the round on the table as its last, once that has begun. So a round counts as soon as it is
 * finished, whether or not anyone taps "Next round".
 */
export function eveningSoFar(state = currentState) {
  const known = eveningsSoFar.get(state);
  if (known) return known;
  const copy = { ...state, evening: { ...state.evening, people: everyone(state) } };
  const { evening } = copy;
  const own = ownRound(state);
  if (!isBlank(own) && !roundNumber(state, own.id)) {
    evening.rounds = [...evening.rounds, lacksDealer(state, own) ? own : withPeopleSeated(copy, own)];
  }
  // A round that was removed and put back may have missed a change of name.
  /** @type {<One extends Seat>(seat: One) => One} */
  const renamed = (seat) => ({ ...seat, name: evening.people.find(({ id }) => id === seat.person)?.name ?? seat.name });
  evening.rounds = evening.rounds.map((round) => ({
    ...round,
    dealer: renamed(round.dealer),
    players: round.players.map(renamed),
  }));
  eveningsSoFar.set(state, evening);
  return evening;
}

/**
 * Returns an editor for an empty round with the evening's seating. Those who played in `last` keep their bets.
 * @type {(state: State, last?: Round) => Editor}
 */
export function nextEditor(state, last) {
  const round = newRound(last);
  applySeating(state, round);
  return newEditor(round, state.table.by_hand ? FIRST_HAND : null);
}

/** @type {(state: State, id: string) => void} */
export function dropDraft({ table }, id) {
  table.drafts = table.drafts.filter((draft) => draft.id !== id);
}

/** @param {Round} round */
function savedText({ id, players, scored }) {
  const saved = t("Round {number} is saved.", { number: roundNumber(currentState, id) });
  if (scored || !players.some(({ paid }) => paid)) return saved;
  const note = t("What was paid at the table changes no balance. To set a result yourself, use “Score only”.");
  return `${saved} ${note}`;
}

/**
 * Saves the round on the table in the evening, and starts the next one. Returns whether that worked.
 * @param {Round} seen the round that the user saw. If another tab has saved it already, nothing happens.
 */
export function saveOwnRound(seen) {
  const save = (/** @type {State} */ state) => {
    const round = ownRound(state);
    if (round.id !== seen.id || isBlank(round)) return;
    const saved = putInEvening(state, round);
    followSeats(state, seatingOf(round), seatingOf(saved));
    state.table.own = nextEditor(state, saved);
  };
  const step = { scope: undoScope(), label: t("saving the round"), dependsOn: /** @type {const} */ ("rules") };
  if (changeState(save, step) !== "changed") return false;
  updateScreen({ ...ROUND_DEFAULTS, notice: { text: savedText(seen), action: [t("Pass the deal"), passDeal] } });
  scrollTo(0, 0);
  return true;
}

/** Throws away the cards of the round on the table. The people and their bets stay. */
export function clearTable() {
  removeAndOfferUndo(t("clearing the table"), t("The table is cleared."), (editor, state) => {
    const { rules } = editor.round;
    Object.assign(editor, nextEditor(state, editor.round)).round.rules = rules;
  });
  updateScreen(ROUND_DEFAULTS);
}

/**
 * Saves a draft in the evening and closes it. Returns whether that worked.
 * @param {Draft} draft
 */
export function saveDraft({ id, round }) {
  const save = (/** @type {State} */ state) => {
    putInEvening(state, round);
    dropDraft(state, id);
  };
  if (changeState(save, { scope: "evening", label: t("saving the round") }) === "refused") return false;
  openRound(null, "evening");
  notify({ text: savedText(round) });
  return true;
}

/** @param {string} id */
export function dropChanges(id) {
  const step = { scope: "evening", label: t("dropping the changes") };
  changeAndOfferUndo((state) => dropDraft(state, id), step, t("The changes are dropped."));
}

/**
 * Removes a saved round, along with any unsaved changes to it.
 * @param {string} id
 */
export function removeRound(id) {
  const number = eveningSoFar().rounds.findIndex((one) => one.id === id) + 1;
  const what = { what: t("Round {number}", { number }) };
  const remove = (/** @type {State} */ state) => {
    const { round } = state.table.own;
    if (round.id === id) state.table.own = nextEditor(state, round);
    state.evening.rounds = state.evening.rounds.filter((one) => one.id !== id);
    dropDraft(state, id);
  };
  changeAndOfferUndo(remove, { scope: "evening", label: t("removing {what}", what) }, t("{what} is removed.", what));
}

/**
 * Replaces the evening, and drops the drafts of the old one's rounds.
 * @type {(state: State, evening: Evening) => void}
 */
export function swapEvening(state, evening) {
  for (const { id } of state.evening.rounds) dropDraft(state, id);
  state.evening = evening;
}

/**
 * Empties the evening. The starting chips stay, and so do the people who have a seat.
 * @param {boolean} isTableDone the round on the table is finished, and so goes with the old evening
 */
export function startNewEvening(isTableDone) {
  const clear = (/** @type {State} */ state) => {
    if (isTableDone) state.table.own = nextEditor(state, state.table.own.round);
    const seating = nextSeating(state);
    const people = everyone(state)
      .filter(({ id }) => isSeated(seating, id) || hasSeat(state.table.own.round, id))
      .map((person) => ({ ...person, buy_ins: [] }));
    swapEvening(state, { ...state.evening, people, seating, rounds: [] });
  };
  changeAndOfferUndo(clear, { scope: "evening", label: t("the new evening") }, t("A new evening has begun."));
}
