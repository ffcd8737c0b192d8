// Rounds joining and leaving the evening, and the evening moving between browsers.

import { download } from "../dom.js";
import { openRound } from "../route.js";
import { notify, ROUND_DEFAULTS, updateScreen } from "../screen.js";
import { deserialize, serialize, UnreadableData } from "../store/formats.js";
import { changeAndOfferUndo, changeState, currentState, RefusedChange } from "../store/store.js";
import { pageData, t } from "../words.js";
import { ownRound, roundNumber, undoScope } from "./editor.js";
import { removeAndOfferUndo } from "./edits.js";
import { addPeopleFrom, everyone, passDeal } from "./people.js";
import { FIRST_HAND, isBlank, newEditor, newPlayer, newRound, seatsOf } from "./round.js";

const MAX_FILE_BYTES = 20e6;

/**
 * The evening tells people apart by name, so a seat without one gets one.
 * @type {(state: State, round: Round, saved?: Round) => Round}
 */
function withEverySeatNamed(state, round, saved) {
  const copy = structuredClone(round);
  const taken = new Set([...state.evening.people, ...seatsOf(copy)].map(({ name }) => name));
  copy.dealer.name ||= saved?.dealer.name ?? t("Dealer");
  copy.players.forEach((player, seat) => {
    player.name ||= saved?.players[seat]?.name ?? "";
    for (let number = seat + 1; !player.name; number++) {
      if (!taken.has(t("Player {number}", { number }))) player.name = t("Player {number}", { number });
    }
    taken.add(player.name);
  });
  return copy;
}

/**
 * By its id, so that a round that is saved twice is there once.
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

/** @type {(state: State, last: Round) => void} */
function startNextRound({ table }, last) {
  table.own = newEditor(newRound(last), table.by_hand ? FIRST_HAND : null);
}

/** @type {(state: State, id: string) => void} */
function dropDraft({ table }, id) {
  table.drafts = table.drafts.filter((draft) => draft.id !== id);
}

/** @param {string} id */
const savedText = (id) => t("Round {number} is saved.", { number: roundNumber(currentState, id) });

/** @param {string} id of the round that was on the screen, which another tab may have saved already */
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

export function clearTable() {
  removeAndOfferUndo(t("clearing the table"), t("The table is cleared."), (editor, { table }) => {
    Object.assign(
      editor,
      newEditor({ ...newRound(editor.round), rules: editor.round.rules }, table.by_hand ? FIRST_HAND : null),
    );
  });
  updateScreen(ROUND_DEFAULTS);
}

/**
 * Saves a round that is beside the table's own. Whether it is in the evening afterwards.
 * @param {Draft} shown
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

/** @type {(state: State, evening: Evening) => void} */
function swapEvening(state, evening) {
  for (const { id } of state.evening.rounds) dropDraft(state, id);
  state.evening = evening;
}

/** Those who have a seat stay. */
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
 * Null, once the user has been told why, if the file holds no evening.
 * @param {File} file
 */
export async function readEveningFile(file) {
  try {
    if (file.size > MAX_FILE_BYTES) throw new UnreadableData(t("it is far larger than any evening"));
    return deserialize("evening", new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer())).content;
  } catch (error) {
    const cause = error instanceof UnreadableData ? error.message : t("it is not whole UTF-8 text");
    notify({ bad: true, text: t("The file was not imported: {cause}. Nothing has changed.", { cause }) });
    return null;
  }
}

/**
 * Play goes on with the file's rules and people. A round that was on the table is kept beside it.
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
