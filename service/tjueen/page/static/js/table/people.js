// Seats, renames and removes the evening's people. The page matches names letter for letter, and leaves it to the API
// to say whether two spellings are one person. Whoever has no seat in the round on the table is sitting out.

import { pageData } from "../page-data.js";
import { changeAndOfferUndo, changeState, currentState, RefusedChange } from "../store/store.js";
import { seatName, t } from "../words.js";
import { currentDraft, currentEditor, editRound, roundNumber, undoScope } from "./editor.js";
import { refuseWhileTapsWait, removeAndOfferUndo } from "./edits.js";
import { FIRST_HAND, isBlank, newPlayer, seatsOf } from "./round.js";

/** @type {(round: Round, name: string) => boolean} */
export const hasSeat = (round, name) => seatsOf(round).some((seat) => seat.name === name);

/** @type {(state: State, name: string) => Person} */
function findOrAddPerson({ evening: { people } }, name) {
  const known = people.find((person) => person.name === name);
  if (known) return known;
  const added = { name, bet: "", buy_ins: [] };
  people.push(added);
  return added;
}

/**
 * Adds a round's people to the evening, and notes their bets. For an older round, pass false as `withBets`, so that it
 * does not replace anyone's last bet.
 * @type {(state: State, round: Round, withBets?: boolean) => void}
 */
export function addPeopleFrom(state, round, withBets = true) {
  for (const seat of seatsOf(round).filter(({ name }) => name)) {
    const person = findOrAddPerson(state, seat.name);
    if ("bet" in seat && seat.bet && (withBets || !person.bet)) person.bet = seat.bet;
  }
}

/** Returns the evening's people, including those who have a seat but no saved round yet. */
export function everyone() {
  const state = {
    ...currentState,
    evening: { ...currentState.evening, people: structuredClone(currentState.evening.people) },
  };
  addPeopleFrom(state, currentState.table.own.round);
  return state.evening.people;
}

/**
 * Renames a person in the evening, on the table and in drafts of saved rounds. If `to` exists, the two are merged.
 * @type {(state: State, from: string, to: string) => void}
 */
function renameEverywhere(state, from, to) {
  /** @type {<Named extends {name: string}>(named: Named) => Named} */
  const renamed = (named) => (named.name === from ? { ...named, name: to } : named);
  /** @param {Round} round */
  const renamedIn = (round) =>
    hasSeat(round, from) ? { ...round, dealer: renamed(round.dealer), players: round.players.map(renamed) } : round;

  const { evening, table } = state;
  const old = evening.people.find(({ name }) => name === from);
  const existing = evening.people.find(({ name }) => name === to);
  if (old && existing) {
    existing.buy_ins.push(...old.buy_ins);
    evening.people = evening.people.filter((person) => person !== old);
  }
  evening.people = evening.people.map(renamed);
  evening.rounds = evening.rounds.map(renamedIn);
  table.own.round = renamedIn(table.own.round);
  for (const draft of table.drafts.filter(({ id }) => roundNumber(state, id))) {
    draft.round = renamedIn(draft.round);
    if (draft.base) draft.base = renamedIn(draft.base);
  }
}

/** @type {(from: string, to: string, scope?: string) => void} */
export function renamePerson(from, to, scope = "evening") {
  /** @type {import("../store/store.js").UndoStep} */
  const step = { scope, label: t("renaming {who}", { who: from }), dependsOn: "evening" };
  changeAndOfferUndo(
    (state) => renameEverywhere(state, from, to),
    step,
    t("{from} is now {to} in every round.", { from, to }),
  );
}

/**
 * Gives a seat in the current round to somebody else. If the round has not begun, they get their own last bet.
 * @type {(seat: number | null, name: string) => void}
 */
export function seatSomeone(seat, name) {
  editRound(t("the name {who}", { who: name || seatName(currentEditor().round, seat) }), ({ round }, state) => {
    const occupant = seat === null ? round.dealer : round.players[seat];
    const known = state.evening.people.find((person) => person.name === name);
    if (occupant && "bet" in occupant && known?.bet && isBlank(round)) occupant.bet = known.bet;
    if (occupant) occupant.name = name;
  });
}

/**
 * Returns what the user may mean by typing a new name on a seat: to rename the person, to seat another, or either.
 * @type {(from: string, to: string) => ("rename" | "other")[]}
 */
export function meaningsOfNewName(from, to) {
  const { people, rounds } = currentState.evening;
  const names = people.map(({ name }) => name);
  const draft = currentDraft();
  const isOutsideEvening = draft && !roundNumber(currentState, draft.id);
  if (!to || !names.includes(from) || isOutsideEvening) return ["other"];
  const { id } = currentEditor().round;
  const playedOtherRounds = rounds.some((round) => round.id !== id && hasSeat(round, from));
  // In a person's only saved round, a name that nobody has can only be a correction.
  if (draft && !playedOtherRounds && !names.includes(to)) return ["rename"];
  return ["rename", "other"];
}

export function addPlayer() {
  editRound(t("a new player"), (editor) => {
    const { players } = refuseWhileTapsWait(editor.round);
    if (players.length === pageData.limits.players) return;
    players.push(newPlayer());
    if (editor.aim && !isBlank(editor.round)) editor.aim = { seat: players.length - 1, hand: 0 };
  });
}

/** @param {number} seat */
export function removePlayer(seat) {
  const what = { what: seatName(currentEditor().round, seat) };
  removeAndOfferUndo(t("removing {what}", what), t("{what} is removed.", what), (editor) => {
    if (refuseWhileTapsWait(editor.round).players.length > 1) editor.round.players.splice(seat, 1);
    Object.assign(editor, { aim: editor.aim && FIRST_HAND, trail: [] });
  });
}

/**
 * Changes who sits where at the table. It is refused once the round has begun.
 * @type {(label: string, scope: string, edit: (round: Round, state: State) => void) => void}
 */
function changeSeating(label, scope, edit) {
  const reseat = (/** @type {State} */ state) => {
    const { own } = state.table;
    if (!isBlank(own.round)) throw new RefusedChange(t("Finish or clear the round on the table first."));
    addPeopleFrom(state, own.round);
    edit(own.round, state);
    if (!own.round.players.length) own.round.players.push(newPlayer());
    own.aim &&= FIRST_HAND;
  };
  changeState(reseat, { scope, label });
}

/** Makes the first player the dealer, and gives the old dealer the last seat. */
export function passDeal() {
  changeSeating(t("passing the deal"), undoScope(), (round, state) => {
    const [{ name }, ...others] = round.players;
    const last = round.dealer.name ? findOrAddPerson(state, round.dealer.name) : {};
    round.players = [...others.filter((player) => !name || player.name !== name), newPlayer(last)];
    round.dealer.name = name;
  });
}

/** @param {string} name */
export function sitOut(name) {
  changeSeating(t("{who} sitting out", { who: name }), "evening", (round) => {
    round.players = round.players.filter((player) => player.name !== name);
    if (round.dealer.name === name) round.dealer.name = "";
  });
}

/**
 * Seats a person in the first unnamed player's seat, or a new one, or else as the unnamed dealer. Returns false if the
 * table is full.
 * @type {(round: Round, person: Person) => boolean}
 */
function takeSeat({ dealer, players }, { name, bet }) {
  const free = [...players, dealer].find((seat) => !seat.name);
  if (free && "bet" in free) Object.assign(free, { name, bet: bet || free.bet });
  else if (players.length < pageData.limits.players) players.push(newPlayer({ name, bet }));
  else if (free) free.name = name;
  else return false;
  return true;
}

/** @param {string} name */
export function dealIn(name) {
  changeSeating(t("dealing {who} in", { who: name }), "evening", (round, state) => {
    if (hasSeat(round, name) || takeSeat(round, findOrAddPerson(state, name))) return;
    throw new RefusedChange(t("The table is full."));
  });
}

/** @param {string} name */
export function makeDealer(name) {
  changeSeating(t("passing the deal"), "evening", (round, state) => {
    const last = round.dealer.name;
    round.players = round.players.filter((player) => player.name !== name);
    round.dealer.name = name;
    if (last && last !== name) takeSeat(round, findOrAddPerson(state, last));
  });
}

/**
 * Adds a person to the evening, and gives them a seat unless a round has begun.
 * @param {string} name
 */
export function addPerson(name) {
  const add = (/** @type {State} */ state) => {
    const { round } = state.table.own;
    const person = findOrAddPerson(state, name);
    if (isBlank(round) && !hasSeat(round, name)) takeSeat(round, person);
  };
  changeState(add, { scope: "evening", label: t("adding {who}", { who: name }) });
}

/** @param {string} name */
export function removePerson(name) {
  const remove = (/** @type {State} */ { evening }) =>
    (evening.people = evening.people.filter((one) => one.name !== name));
  const what = { what: name };
  changeAndOfferUndo(remove, { scope: "evening", label: t("removing {what}", what) }, t("{what} is removed.", what));
}

/** @type {(name: string, edit: (buyIns: string[]) => void) => void} */
export function editBuyIns(name, edit) {
  const label = t("{what} for {who}", { what: t("a buy-in"), who: name });
  changeState((state) => edit(findOrAddPerson(state, name).buy_ins), { scope: "evening", label });
}
