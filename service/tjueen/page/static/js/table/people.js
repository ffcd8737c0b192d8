// The evening's people. A name is its own key, letter for letter: whether two spellings are one person is the referee's
// to say. Whoever has no seat in the table's round is sitting out.

import { changeAndOfferUndo, changeState, currentState, RefusedChange } from "../store/store.js";
import { pageData, seatName, t } from "../words.js";
import { currentDraft, currentEditor, editRound, roundNumber, undoScope } from "./editor.js";
import { refuseWhileTapsWait, removeAndOfferUndo } from "./edits.js";
import { FIRST_HAND, isBlank, newPlayer, seatsOf } from "./round.js";

/** @type {(round: Round, name: string) => boolean} */
export const hasSeat = (round, name) => seatsOf(round).some((seat) => seat.name === name);

/** @type {(state: State, name: string) => Person} */
function findOrAddPerson({ evening: { people } }, name) {
  return people.find((one) => one.name === name) ?? people[people.push({ name, bet: "", buy_ins: [] }) - 1];
}

/**
 * A round's people join the evening. Only the table's own round has anyone's last bet.
 * @type {(state: State, round: Round, withBets?: boolean) => void}
 */
export function addPeopleFrom(state, round, withBets = true) {
  for (const seat of seatsOf(round).filter(({ name }) => name)) {
    const person = findOrAddPerson(state, seat.name);
    if ("bet" in seat && seat.bet && (withBets || !person.bet)) person.bet = seat.bet;
  }
}

/** With those who have only just sat down. */
export function everyone() {
  const state = {
    ...currentState,
    evening: { ...currentState.evening, people: structuredClone(currentState.evening.people) },
  };
  addPeopleFrom(state, currentState.table.own.round);
  return state.evening.people;
}

/** @type {(state: State, from: string, to: string) => void} */
function renameEverywhere(state, from, to) {
  /** @type {<Seat extends {name: string}>(seat: Seat) => Seat} */
  const seat = (one) => (one.name === from ? { ...one, name: to } : one);
  /** @param {Round} one */
  const round = (one) =>
    hasSeat(one, from) ? { ...one, dealer: seat(one.dealer), players: one.players.map(seat) } : one;
  const { evening, table } = state;
  const [old, known] = [from, to].map((name) => evening.people.find((person) => person.name === name));
  if (old && known) known.buy_ins.push(...old.buy_ins);
  evening.people = evening.people.filter((person) => !known || person !== old).map(seat);
  evening.rounds = evening.rounds.map(round);
  table.own.round = round(table.own.round);
  for (const draft of table.drafts.filter(({ id }) => roundNumber(state, id))) {
    Object.assign(draft, { round: round(draft.round), base: draft.base && round(draft.base) });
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
 * Somebody else takes the seat, with their own last bet if the round has not begun.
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
 * What a new name on a seat can mean: a mended spelling, another person, or either.
 * @type {(from: string, to: string) => ("rename" | "other")[]}
 */
export function meaningsOfNewName(from, to) {
  const [{ id }, draft] = [currentEditor().round, currentDraft()];
  const known = currentState.evening.people.map(({ name }) => name);
  if (!to || !known.includes(from) || (draft && !roundNumber(currentState, draft.id))) return ["other"];
  const elsewhere = currentState.evening.rounds.some((round) => round.id !== id && hasSeat(round, from));
  return elsewhere || known.includes(to) || !draft ? ["rename", "other"] : ["rename"];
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

/** @type {(label: string, scope: string, edit: (round: Round, state: State) => void) => void} */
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

/** The first player deals next, and the dealer takes the last seat. */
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
 * The first seat that has no name, or else a new one. Whether there was one.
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
 * They are dealt in at once if no round is being played.
 * @param {string} name
 */
export function addPerson(name) {
  const add = (/** @type {State} */ state) => {
    const [{ round }, person] = [state.table.own, findOrAddPerson(state, name)];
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
