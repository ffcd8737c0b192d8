// Converts data from each older format to the next. formats.js checks the result, so nothing is checked here.

import { nameKey } from "../table/names.js";
import { FIRST_HAND, isBlank, newEditor, newHand, newPlayer, newRound, seatsOf } from "../table/round.js";
import { deepEqual } from "./equal.js";

/**
 * Returns a hash of a round, to serve as its id. Version 1 gave ids only to saved rounds, and a hash gives any other
 * round the same id wherever it is read.
 * @param {unknown} old
 */
function idFromContent(old) {
  let hash = 0n;
  for (const letter of JSON.stringify(old)) hash = BigInt.asUintN(64, hash * 1000003n + BigInt(letter.charCodeAt(0)));
  return hash.toString(36);
}

/** @type {(old: any, id?: string) => Round} */
const upgradeRound = (old, id = idFromContent(old)) => ({
  ...newRound(),
  ...old,
  id,
  dealer: { total: null, no_blackjack: false, ...old.dealer, name: old.dealer.name.trim() },
  players: old.players.map((/** @type {any} */ player) => ({
    ...newPlayer(),
    ...player,
    name: player.name.trim(),
    hands: player.hands.map((/** @type {any} */ hand) => ({ ...newHand(), ...hand })),
  })),
});

/** @type {(round: Round) => Draft} */
const unsavedDraft = (round) => ({ ...newEditor(round, FIRST_HAND), id: round.id, base: null });

/** @typedef {Record<keyof Stored, (old: any, houseRules: StatedRules) => any>} Migrations */

/** @type {Migrations} */
export const fromVersion1 = {
  rules: (old) => old,

  link: (old) => ({ ...old, round: upgradeRound(old.round) }),

  // Version 1 moved the round on the table to `aside` while another was open. That round also had its own copy of the
  // rules, so it becomes a draft if they differ from the house rules.
  table(old, houseRules) {
    const drafts = old.aside ? [unsavedDraft(upgradeRound(old.round, old.correcting ?? undefined))] : [];
    let own = upgradeRound(old.aside ?? old.round);
    if (!isBlank(own) && !deepEqual(own.rules, houseRules)) {
      drafts.push(unsavedDraft(own));
      own = newRound(own);
    }
    return { own: newEditor({ ...own, rules: {} }, isBlank(own) ? null : FIRST_HAND), by_hand: false, drafts };
  },

  evening(old) {
    /** @type {Round[]} */
    const rounds = old.rounds.map((/** @type {any} */ entry) => upgradeRound(entry.round, entry.id));
    // Version 1 had no list of people, so it is gathered from the rounds, with each person's last bet.
    const bets = new Map();
    for (const seat of rounds.flatMap(seatsOf)) bets.set(seat.name, "bet" in seat ? seat.bet : bets.get(seat.name));
    const people = [...bets].map(([name, bet = ""]) => ({ name, bet, buy_ins: [] }));
    return { ...old, people, rounds, rules: null };
  },
};

// In version 2 a person was a name. So the name gives the id, which is then the same wherever it is read.
const idFromName = (/** @type {string} */ name) => (name ? `named ${nameKey(name)}` : null);

/** @type {(old: any) => Round} */
const withPeople = (old) => ({
  ...old,
  dealer: { ...old.dealer, person: idFromName(old.dealer.name), more_cards: false },
  players: old.players.map((/** @type {any} */ player) => ({
    ...player,
    person: idFromName(player.name),
    hands: player.hands.map((/** @type {any} */ hand) => ({ ...hand, more_cards: false })),
  })),
});

/** @type {(old: any) => any} */
const withPeopleInRound = (old) => ({ ...old, round: withPeople(old.round) });

/** @type {Migrations} */
export const fromVersion2 = {
  rules: (old) => old,

  link: withPeopleInRound,

  table: (old) => ({
    ...old,
    own: withPeopleInRound(old.own),
    drafts: old.drafts.map((/** @type {any} */ draft) => ({
      ...withPeopleInRound(draft),
      base: draft.base && withPeople(draft.base),
    })),
  }),

  // Two spellings of a name were listed apart, though the tally counted them as one person.
  evening(old) {
    const people = new Map();
    for (const person of old.people) {
      const id = idFromName(person.name) ?? "";
      const { name, bet, buy_ins } = people.get(id) ?? { name: person.name, bet: "", buy_ins: [] };
      people.set(id, { ...person, id, name, bet: person.bet || bet, buy_ins: buy_ins.concat(person.buy_ins) });
    }
    return { ...old, people: [...people.values()], seating: null, rounds: old.rounds.map(withPeople) };
  },
};
