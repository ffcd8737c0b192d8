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
import { addPeopleFrom, everyone, passDeal } from "./people.js";
import { FIRST_HAND, isBlank, newEditor, newPlayer, newRound, seatsOf } from "./round.js";

const MAX_FILE_BYTES = 20e6;

/**
 * Returns a copy of the round with a name on every seat, because the evening tells people apart by name. An empty seat
 * gets the name that it has in the `saved` version, or else one such as "Player 2" that nobody has.
 * @type {(state: State, round: Round, saved?: Round) => Round}
 */
function withEverySeatNamed(state, round, saved) {
  const copy = structuredClone(round);
  const taken = new Set([...state.evening.people, ...seatsOf(copy)].map(({ name }) => name));
  copy.dealer.name ||= saved?.dealer.name ?? t("Dealer");
  copy.players.forEach((player, seat) => {
    player.name ||= saved?.players[seat]?.name || unusedName(taken, seat + 1);
    taken.add(player.name);
  });
  return copy;
}

/** @type {(taken: Set<string>, firstNumber: number) => string} */
function unusedName(taken, firstNumber) {
  let number = firstNumber;
  while (taken.has(t("Player {number}", { number }))) number++;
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
  const joining = withEverySeatNamed(state, round, saved);
  state.evening.rounds = saved ? rounds.map((one) => (one === saved ? joining : one)) : [...rounds, joining];
  return joining;
}

/**
 * Puts an empty round on the table, with the people and bets of `last`.
 * @type {(state: State, last: Round) => void}
 */
function startNextRound({ table }, last) {
  table.own = newEditor(newRound(last), table.by_hand ? FIRST_HAND : null);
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
    addPeopleFrom(state, saved);
    startNextRound(state, saved);
  };
  if (changeState(save, { scope: undoScope(), label: t("saving the round"), dependsOn: "rules" }) !== "changed") return;
  updateScreen({ ...ROUND_DEFAULTS, notice: { text: savedText(id), action: [t("Pass the deal"), passDeal] } });
  scrollTo(0, 0);
}

/** Throws away the cards of the round on the table. The people and their bets stay. */
export function clearTable() {
  removeAndOfferUndo(t("clearing the table"), t("The table is cleared."), (editor, { table }) => {
    const empty = { ...newRound(editor.round), rules: editor.round.rules };
    Object.assign(editor, newEditor(empty, table.by_hand ? FIRST_HAND : null));
  });
  updateScreen(ROUND_DEFAULTS);
}

/**
 * Saves a draft in the evening and closes it. Returns whether that worked.
 * @param {Draft} draft
 */
export function saveDraft({ id, round }) {
  const save = (/** @type {State} */ state) => {
    addPeopleFrom(state, putInEvening(state, round), false);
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

/** @param {string} id */
export function removeRound(id) {
  const what = { what: t("Round {number}", { number: roundNumber(currentState, id) }) };
  const remove = (/** @type {State} */ { evening }) => (evening.rounds = evening.rounds.filter((one) => one.id !== id));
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
    swapEvening(state, { starting_chips: state.evening.starting_chips, people: [], rounds: [], rules: null });
  };
  changeAndOfferUndo(clear, { scope: "evening", label: t("the new evening") }, t("A new evening has begun."));
}

export function exportEvening() {
  const today = new Date().toLocaleDateString("sv"); // the local date, as 2031-12-24
  const evening = { ...currentState.evening, people: everyone(), rules: currentState.rules.rules };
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
 * Replaces the evening, and goes on with the imported rules and people. A round that was on the table becomes a draft.
 * @param {Evening} evening
 */
export function importEvening(evening) {
  const last = evening.rounds.at(-1);
  const bring = (/** @type {State} */ state) => {
    const own = ownRound(state);
    swapEvening(state, { ...structuredClone(evening), rules: null });
    dropDraft(state, own.id);
    if (!isBlank(own)) state.table.drafts.push({ ...newEditor(own, FIRST_HAND), id: own.id, base: null });
    state.rules.rules = evening.rules ?? last?.rules ?? state.rules.rules;
    const first = evening.people.slice(0, pageData.limits.players).map(newPlayer);
    startNextRound(state, last ?? { ...newRound(), players: first.length ? first : [newPlayer()] });
  };
  changeAndOfferUndo(
    bring,
    { scope: "evening", label: t("the import") },
    t("The evening is imported, with its rules."),
  );
}
