// Who deals and who plays. The evening holds the seating for the next round. A round that has not begun follows it, and
// one that has begun keeps its seats. Whoever is not in the seating is sitting out.

import { pageData } from "../page-data.js";
import { notify } from "../screen.js";
import { deepEqual } from "../store/equal.js";
import { changeState, currentState, RefusedChange } from "../store/store.js";
import { seatName, t } from "../words.js";
import { currentDraft, currentEditor, editRound, undoScope } from "./editor.js";
import { refuseWhileTapsWait, removeAndOfferUndo } from "./edits.js";
import { nameKey } from "./names.js";
import { everyone, findOrAddPerson, hasPlayed, hasSeat } from "./people.js";
import { FIRST_HAND, isBlank, newId, newPlayer, seatsOf } from "./round.js";

/** @type {(round: Round) => Seating} */
export const seatingOf = ({ dealer, players }) => ({
  dealer: dealer.person,
  players: players.map(({ person }) => person),
});

/** @type {(state?: State) => Seating} */
export const nextSeating = ({ evening, table } = currentState) => evening.seating ?? seatingOf(table.own.round);

/** @type {(seating: Seating, id: string | null) => boolean} */
export const isSeated = ({ dealer, players }, id) => dealer === id || players.includes(id);

/** @type {(person?: Pick<Person, "id" | "name">) => Seat} */
const seatFor = (person) => ({ person: person?.id ?? null, name: person?.name ?? "" });

/**
 * Gives an empty round the evening's seating. A player who stays keeps their bets, and one who joins gets their last.
 * @type {(state: State, round: Round) => void}
 */
export function applySeating(state, round) {
  const { dealer, players } = nextSeating(state);
  const find = (/** @type {string | null} */ id) => state.evening.people.find((person) => person.id === id);
  const sitting = [...round.players];
  if (round.dealer.person !== dealer) Object.assign(round.dealer, seatFor(find(dealer)));
  round.players = players.map((id) => {
    const seat = sitting.findIndex(({ person }) => person === id);
    return seat < 0 ? newPlayer({ ...seatFor(find(id)), bet: find(id)?.bet }) : sitting.splice(seat, 1)[0];
  });
}

/**
 * Carries a change in the table's seats over to the evening, and keeps any changes that wait for the next round.
 * @type {(state: State, before: Seating, after: Seating) => void}
 */
export function followSeats({ evening }, before, after) {
  const next = evening.seating ?? before;
  if (deepEqual(next, before)) {
    evening.seating = after;
    return;
  }
  // Whoever has come takes the place of whoever has gone, as when an empty seat gets a name.
  const [gone, come] = [without(before.players, after.players), without(after.players, before.players)];
  const joining = come.filter((id) => id === null || !next.players.includes(id));
  const players = next.players.flatMap((id) => {
    if (!gone.includes(id)) return [id];
    gone.splice(gone.indexOf(id), 1);
    return joining.splice(0, 1);
  });
  const dealer = next.dealer === before.dealer ? after.dealer : next.dealer;
  evening.seating = tidied({ dealer, players: [...players, ...joining] });
}

/**
 * Returns the seats that are left when each of `others` has cancelled one.
 * @type {(seats: Seating["players"], others: Seating["players"]) => Seating["players"]}
 */
function without(seats, others) {
  const left = [...seats];
  for (const id of others) if (left.includes(id)) left.splice(left.indexOf(id), 1);
  return left;
}

/**
 * Returns a seating that a table can have: the dealer does not play, and there is at least one seat.
 * @type {(seating: Seating) => Seating}
 */
function tidied({ dealer, players }) {
  const others = players.filter((id) => id === null || id !== dealer).slice(0, pageData.limits.players);
  return { dealer, players: others.length ? others : [null] };
}

/**
 * Turns an edit of the current round's seats into one that the evening follows, if that round is on the table.
 * @type {(edit: (editor: Editor, state: State) => void) => (editor: Editor, state: State) => void}
 */
const followed = (edit) => (editor, state) => {
  if (currentDraft(state)) return edit(editor, state);
  const before = seatingOf(editor.round);
  state.evening.people = everyone(state);
  edit(editor, state);
  followSeats(state, before, seatingOf(editor.round));
};

/**
 * Gives a seat in the current round to whoever has this name. A player who is to deal changes places with the dealer.
 * @type {(seat: number | null, name: string) => void}
 */
export function seatSomeone(seat, name) {
  const label = t("the name {who}", { who: name || seatName(currentEditor().round, seat) });
  const edit = followed(({ round }, state) => {
    const occupant = seat === null ? round.dealer : round.players[seat];
    if (!occupant) return;
    const { evening } = state;
    const people = currentDraft(state) ? everyone(state) : evening.people;
    const arriving = nameKey(name) ? findOrAddPerson(people, { person: newId(), name }) : undefined;
    const leaving = occupant.name ? findOrAddPerson(people, occupant) : undefined;
    /** @type {(place: Dealer | Player, person?: Person) => void} */
    const sit = (place, person) => {
      Object.assign(place, seatFor(person));
      if ("bet" in place && person?.bet && isBlank(round)) place.bet = person.bet;
    };
    const opposite = seat === null ? round.players : [round.dealer];
    const vacated = opposite.filter((other) => arriving && nameKey(other.name) === nameKey(name));
    for (const place of vacated) sit(place, leaving);
    sit(occupant, arriving);
    const others = round.players.filter((player) => !vacated.includes(player));
    if (!leaving && others.length && (isBlank(round) || round.scored)) round.players = others;
    // A name that was typed over before its owner played was most likely a slip.
    const wasSlip = leaving && !currentDraft(state) && !hasSeat(round, leaving.id) && !hasPlayed(state, leaving.id);
    if (wasSlip) evening.people = evening.people.filter((person) => person !== leaving);
  });
  editRound(label, edit);
}

export function addPlayer() {
  const edit = followed((editor) => {
    const { players } = refuseWhileTapsWait(editor.round);
    if (players.length === pageData.limits.players) return;
    players.push(newPlayer());
    if (editor.aim && !isBlank(editor.round)) editor.aim = { seat: players.length - 1, hand: 0 };
  });
  editRound(t("a new player"), edit);
}

/** @param {number} seat */
export function removePlayer(seat) {
  const what = { what: seatName(currentEditor().round, seat) };
  const edit = followed((editor) => {
    if (refuseWhileTapsWait(editor.round).players.length > 1) editor.round.players.splice(seat, 1);
    Object.assign(editor, { aim: editor.aim && FIRST_HAND, trail: [] });
  });
  removeAndOfferUndo(t("removing {what}", what), t("{what} is removed.", what), edit);
}

/**
 * Changes the evening's seating, and the table's too unless a round has begun.
 * @type {(label: string, scope: string, edit: (seating: Seating, people: Person[]) => void) => void}
 */
function changeSeating(label, scope, edit) {
  const reseat = (/** @type {State} */ state) => {
    const { evening, table } = state;
    const seating = nextSeating(state);
    evening.people = everyone(state);
    edit(seating, evening.people);
    evening.seating = tidied(seating);
    if (!isBlank(table.own.round)) return;
    applySeating(state, table.own.round);
    table.own.aim &&= FIRST_HAND;
  };
  changeState(reseat, { scope, label });
}

/** Adds an empty seat to the evening's seating. */
export function addSeatForNextRound() {
  changeSeating(t("a new player"), undoScope(), ({ players }) => players.push(null));
  notify({ text: t("The next round has one more seat.") });
}

/** Makes the first player the dealer, and gives the old dealer the last seat. */
export function passDeal() {
  changeSeating(t("passing the deal"), undoScope(), (seating) => {
    const [first, ...others] = seating.players;
    Object.assign(seating, { dealer: first, players: [...others, seating.dealer] });
  });
}

/**
 * Takes a person out of the seating. If they were dealing, the deal passes to the first player.
 * @param {Person} person
 */
export function sitOut({ id, name }) {
  const wasDealing = nextSeating().dealer === id;
  changeSeating(t("{who} sitting out", { who: name }), "evening", (seating) => {
    seating.players = seating.players.filter((other) => other !== id);
    if (seating.dealer === id) seating.dealer = seating.players.find(Boolean) ?? null;
  });
  const dealer = wasDealing && everyone().find((person) => person.id === nextSeating().dealer);
  if (dealer) notify({ text: t("The deal passes to {who}.", { who: dealer.name }) });
}

/**
 * Gives a person the first empty seat, or a new one, or else the empty dealer's. Returns false if the table is full.
 * @type {(seating: Seating, id: string) => boolean}
 */
function takeSeat(seating, id) {
  const { dealer, players } = seating;
  if (isSeated(seating, id)) return true;
  // In a round that has begun, somebody is playing the seat that has no name.
  const empty = isBlank(currentState.table.own.round) ? players.indexOf(null) : -1;
  if (empty >= 0) players[empty] = id;
  else if (players.length < pageData.limits.players) players.push(id);
  else if (dealer === null) seating.dealer = id;
  else return false;
  return true;
}

/**
 * Seats a person who has sat out, next after whoever last sat before them.
 * @param {Person} person
 */
export function dealIn({ id, name }) {
  const lastPlayed = [...currentState.evening.rounds, currentState.table.own.round].findLast((one) => hasSeat(one, id));
  changeSeating(t("dealing {who} in", { who: name }), "evening", (seating, people) => {
    if (!takeSeat(seating, id)) throw new RefusedChange(t("The table is full."));
    if (seating.dealer === id) return;
    const order = lastPlayed ? seatsOf(lastPlayed).map(({ person }) => person) : people.map((person) => person.id);
    const neighbour = order.slice(0, order.indexOf(id)).findLast((other) => other && isSeated(seating, other));
    seating.players = seating.players.filter((other) => other !== id);
    seating.players.splice(neighbour ? seating.players.indexOf(neighbour) + 1 : 0, 0, id);
  });
}

/** @param {Person} person */
export function makeDealer({ id }) {
  changeSeating(t("passing the deal"), "evening", (seating) => {
    const last = seating.dealer;
    Object.assign(seating, { dealer: id, players: seating.players.filter((other) => other !== id) });
    if (last) takeSeat(seating, last);
  });
}

/**
 * Adds a person to the evening, and seats them if there is room.
 * @param {string} name
 */
export function addPerson(name) {
  changeSeating(t("adding {who}", { who: name }), "evening", (seating, people) => {
    takeSeat(seating, findOrAddPerson(people, { person: null, name }).id);
  });
}
