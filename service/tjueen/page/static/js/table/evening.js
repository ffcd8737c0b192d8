// Saves rounds in the evening and removes them, and starts, exports and imports evenings.

import { download } from "../dom.js";
import { pageData } from "../page-data.js";
import { openRound } from "../route.js";
import { notify, ROUND_DEFAULTS, updateScreen } from "../screen.js";
import { deserialize, serialize, UnreadableData } from "../store/formats.js";
import { changeAndOfferUndo, changeState, currentState, RefusedChange } from "../store/store.js";
import { t } from "../words.js";
import { ownRound, roundNumber, undoScope } from "./editor.js";
import { removeAndOfferUndo } from "./edits.js";
import { everyone, findOrAddPerson, hasSeat, personNamed } from "./people.js";
import { FIRST_HAND, isBlank, newEditor, newRound, seatsOf } from "./round.js";
import { applySeating, followSeats, isSeated, nextSeating, passDeal, seatingOf } from "./seating.js";

const MAX_FILE_BYTES = 20e6;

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
 * Returns an editor for an empty round with the evening's seating. Those who played in `last` keep their bets.
 * @type {(state: State, last?: Round) => Editor}
 */
function nextEditor(state, last) {
  const round = newRound(last);
  applySeating(state, round);
  return newEditor(round, state.table.by_hand ? FIRST_HAND : null);
}

/** @type {(state: State, id: string) => void} */
function dropDraft({ table }, id) {
  table.drafts = table.drafts.filter((draft) => draft.id !== id);
}

/** @param {string} id */
const savedText = (id) => t("Round {number} is saved.", { number: roundNumber(currentState, id) });

/**
 * Saves the round on the table in the evening, and starts the next one.
 * @param {string} id the round that the user saw. If another tab has saved it already, nothing happens.
 */
export function saveOwnRound(id) {
  const save = (/** @type {State} */ state) => {
    const round = ownRound(state);
    if (round.id !== id || isBlank(round)) return;
    const saved = putInEvening(state, round);
    followSeats(state, seatingOf(round), seatingOf(saved));
    state.table.own = nextEditor(state, saved);
  };
  if (changeState(save, { scope: undoScope(), label: t("saving the round"), dependsOn: "rules" }) !== "changed") return;
  updateScreen({ ...ROUND_DEFAULTS, notice: { text: savedText(id), action: [t("Pass the deal"), passDeal] } });
  scrollTo(0, 0);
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
  notify({ text: savedText(round.id) });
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
  const what = { what: t("Round {number}", { number: roundNumber(currentState, id) }) };
  const remove = (/** @type {State} */ state) => {
    state.evening.rounds = state.evening.rounds.filter((one) => one.id !== id);
    dropDraft(state, id);
  };
  changeAndOfferUndo(remove, { scope: "evening", label: t("removing {what}", what) }, t("{what} is removed.", what));
}

/**
 * Replaces the evening, and drops the drafts of the old one's rounds.
 * @type {(state: State, evening: Evening) => void}
 */
function swapEvening(state, evening) {
  for (const { id } of state.evening.rounds) dropDraft(state, id);
  state.evening = evening;
}

/** Empties the evening. The starting chips stay, and so do the people who have a seat. */
export function startNewEvening() {
  const clear = (/** @type {State} */ state) => {
    const seating = nextSeating(state);
    const people = everyone(state)
      .filter(({ id }) => isSeated(seating, id) || hasSeat(state.table.own.round, id))
      .map((person) => ({ ...person, buy_ins: [] }));
    swapEvening(state, { ...state.evening, people, seating, rounds: [] });
  };
  changeAndOfferUndo(clear, { scope: "evening", label: t("the new evening") }, t("A new evening has begun."));
}

export function exportEvening() {
  const today = new Date().toLocaleDateString("sv"); // the local date, as 2031-12-24
  const evening = {
    ...currentState.evening,
    people: everyone(),
    seating: nextSeating(),
    rules: currentState.rules.rules,
  };
  download(`tjueen-evening-${today}.json`, serialize("evening", evening, 1));
}

/**
 * Returns the evening in a file. If the file holds none, it tells the user why and returns null.
 * @param {File} file
 */
export async function readEveningFile(file) {
  try {
    if (file.size > MAX_FILE_BYTES) throw new UnreadableData(t("it is far larger than any evening"));
    return deserialize("evening", new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer())).content;
  } catch (error) {
    const cause = error instanceof UnreadableData ? error.message : t("it is not valid UTF-8 text");
    notify({ bad: true, text: t("The file was not imported: {cause}. Nothing has changed.", { cause }) });
    return null;
  }
}

/**
 * Replaces the evening, and goes on with its rules and its seating. A round that was on the table becomes a draft.
 * @param {Evening} evening
 */
export function importEvening(evening) {
  const last = evening.rounds.at(-1);
  const bring = (/** @type {State} */ state) => {
    const own = ownRound(state);
    // An older file has no seating, so the table is as in its last round, or else has the people that it lists.
    const listed = evening.people.slice(0, pageData.limits.players).map(({ id }) => id);
    const seating =
      evening.seating ?? (last ? seatingOf(last) : { dealer: null, players: listed.length ? listed : [null] });
    swapEvening(state, { ...structuredClone(evening), seating, rules: null });
    dropDraft(state, own.id);
    if (!isBlank(own)) state.table.drafts.push({ ...newEditor(own, FIRST_HAND), id: own.id, base: null });
    state.rules.rules = evening.rules ?? last?.rules ?? state.rules.rules;
    state.table.own = nextEditor(state);
    state.table.own.round.scored = last?.scored ?? false;
  };
  changeAndOfferUndo(
    bring,
    { scope: "evening", label: t("the import") },
    t("The evening is imported, with its rules."),
  );
}
