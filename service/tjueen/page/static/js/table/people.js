// The evening's people: who they are, what they are called, and what they have bought. A seat holds a person's id, and
// a copy of their name so that a round can be shared on its own. seating.js says who sits where.

import { changeAndOfferUndo, changeState, currentState } from "../store/store.js";
import { t } from "../words.js";
import { roundNumber } from "./editor.js";
import { nameKey } from "./names.js";
import { newId, seatsOf } from "./round.js";

/** @type {(round: Round, id: string | null) => boolean} */
export const hasSeat = (round, id) => seatsOf(round).some(({ person }) => person === id);

/** @type {(people: Person[], name: string) => Person | undefined} */
export const personNamed = (people, name) => people.find((person) => nameKey(person.name) === nameKey(name));

/**
 * Returns the person on a named seat, and adds them if they are new. A seat from elsewhere is matched by its name.
 * @type {(people: Person[], seat: Seat) => Person}
 */
export function findOrAddPerson(people, { person, name }) {
  const known = people.find(({ id }) => id === person) ?? personNamed(people, name);
  if (!known) people.push({ id: person ?? newId(), name, bet: "", buy_ins: [] });
  return known ?? people[people.length - 1];
}

/**
 * Returns a copy of the evening's people, with anyone else who has a seat, and with the bets that are on the table.
 * @type {(state?: State) => Person[]}
 */
export function everyone({ evening, table } = currentState) {
  const people = structuredClone(evening.people);
  for (const seat of evening.rounds.flatMap(seatsOf)) findOrAddPerson(people, seat);
  for (const seat of seatsOf(table.own.round).filter(({ name }) => name)) {
    const person = findOrAddPerson(people, seat);
    if ("bet" in seat && seat.bet) person.bet = seat.bet;
  }
  return people;
}

/**
 * Returns whether a person has bought in, or is in a saved round.
 * @type {(state: State, id: string | null) => boolean}
 */
export const hasPlayed = ({ evening }, id) =>
  evening.people.some((person) => person.id === id && person.buy_ins.length > 0) ||
  evening.rounds.some((round) => hasSeat(round, id));

/**
 * Gives all of a person's seats to `to`: in the evening, on the table, and in drafts of saved rounds.
 * @type {(state: State, from: string, to: Person) => void}
 */
function replaceInSeats(state, from, to) {
  /** @type {<One extends Seat>(seat: One) => One} */
  const replaced = (seat) => (seat.person === from ? { ...seat, person: to.id, name: to.name } : seat);
  /** @param {Round} round */
  const replacedIn = (round) =>
    hasSeat(round, from) ? { ...round, dealer: replaced(round.dealer), players: round.players.map(replaced) } : round;

  const { evening, table } = state;
  evening.rounds = evening.rounds.map(replacedIn);
  table.own.round = replacedIn(table.own.round);
  for (const draft of table.drafts.filter(({ id }) => roundNumber(state, id))) {
    draft.round = replacedIn(draft.round);
    if (draft.base) draft.base = replacedIn(draft.base);
  }
  const { seating } = evening;
  if (seating?.dealer === from) seating.dealer = to.id;
  if (seating) seating.players = seating.players.map((id) => (id === from ? to.id : id));
}

/**
 * Renames a person in every round. If somebody else has the name, the two become one.
 * @type {(person: Pick<Person, "id" | "name">, name: string, scope?: string) => void}
 */
export function renamePerson({ id, name: from }, name, scope = "evening") {
  const rename = (/** @type {State} */ state) => {
    const people = everyone(state);
    const renamed = findOrAddPerson(people, { person: id, name: from });
    const kept = personNamed(people, name) ?? renamed;
    if (kept === renamed) kept.name = name;
    else kept.buy_ins.push(...renamed.buy_ins);
    state.evening.people = people.filter((person) => person === kept || person !== renamed);
    replaceInSeats(state, id, kept);
  };
  /** @type {import("../store/store.js").UndoStep} */
  const step = { scope, label: t("renaming {who}", { who: from }), dependsOn: "evening" };
  changeAndOfferUndo(rename, step, t("{from} is now {to} in every round.", { from, to: name }));
}

/** @param {Person} person */
export function removePerson({ id, name }) {
  const remove = (/** @type {State} */ { evening }) => (evening.people = evening.people.filter((one) => one.id !== id));
  const what = { what: name };
  changeAndOfferUndo(remove, { scope: "evening", label: t("removing {what}", what) }, t("{what} is removed.", what));
}

/** @type {(person: Person, edit: (buyIns: string[]) => void) => void} */
export function editBuyIns({ id, name }, edit) {
  const label = t("{what} for {who}", { what: t("a buy-in"), who: name });
  const change = (/** @type {State} */ { evening }) =>
    edit(findOrAddPerson(evening.people, { person: id, name }).buy_ins);
  changeState(change, { scope: "evening", label });
}
