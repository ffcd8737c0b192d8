// Everything that the page shows follows from `state` and the service's replies.

import { Question } from "./api.js";
import { newRound } from "./round.js";
import { shelves } from "./storage.js";

const UNDO_STEPS = 200;
export const FIRST_HAND = { seat: 0, hand: 0 };
export const DEALER = { seat: null, hand: 0 };

export const houseRules = () => shelves.rules.load()?.rules ?? {};
export const keptEvening = () => shelves.evening.load() ?? { starting_chips: "", rounds: [] };

const rules = houseRules();
export const state = {
  round: newRound(rules),
  correcting: null, // the id of the evening's round that is on the table
  ...shelves.table.load(),
  evening: keptEvening(),
  view: "round",
  target: FIRST_HAND, // where the next card goes
  ruling: false,
  keypad: true,
  advice: false,
  needsNames: false,
  link: null,
  notice: null,
  history: [],
};

let draw = () => {};
export const drawWith = (painter) => (draw = painter);

export const questions = Object.fromEntries(
  ["evaluate", "dispute", "advise", "analyze", "tally"].map((job) => [job, new Question(`/${job}`, () => draw())]),
);

export function show(changes) {
  Object.assign(state, changes);
  draw();
}

export function remember(field) {
  // One undo takes back all that was typed into a field, not one letter.
  if (field && state.history.at(-1)?.field === field) return;
  const { round, correcting, target } = state;
  state.history = [...state.history.slice(-UNDO_STEPS), { round, correcting, target, field, rules: houseRules() }];
}

function commit(changes) {
  Object.assign(state, { link: null, notice: null }, changes);
  shelves.table.save({ round: state.round, correcting: state.correcting });
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
  draw();
}

// `edit` changes a copy of the round, and may return other changes to the state.
export function change(edit, field) {
  remember(field);
  const round = structuredClone(state.round);
  commit({ round, ...edit(round) });
}

export function changeRules(edit, field) {
  change(({ rules }) => {
    edit(rules);
    if (!state.correcting) shelves.rules.save({ rules });
  }, field);
}

export function putOnTable(round, changes) {
  remember();
  commit({
    round,
    correcting: null,
    target: FIRST_HAND,
    ruling: false,
    keypad: true,
    advice: false,
    needsNames: false,
    ...changes,
  });
}

export function undo() {
  if (!state.history.length) return;
  const { round, correcting, target, rules } = state.history.pop();
  shelves.rules.save({ rules });
  commit({ round, correcting, target });
}

// Reads again first, since another tab may have added a round.
export function changeEvening(edit) {
  const evening = keptEvening();
  if (!shelves.evening.damage) {
    edit(evening);
    shelves.evening.save(evening);
  }
  show({ evening });
}
