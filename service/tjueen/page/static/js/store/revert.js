// Undoes one change to the state, and keeps whatever else has changed since. Each function compares three versions of a
// value: `before` the change, just `after` it, and `now`.

import { deepEqual } from "./equal.js";

/** The change cannot be undone, because a later one touched the same value. */
export class ChangedSince extends Error {}

// A later change to these fields of an editor never blocks an undo.
const KEYPAD_FIELDS = ["aim", "trail"];

/**
 * Undoes the change to a value without looking at its parts.
 * @type {(now: any, after: any, before: any) => any}
 */
function revertWhole(now, after, before) {
  if (deepEqual(after, before)) return now;
  if (deepEqual(now, after)) return before;
  throw new ChangedSince();
}

/**
 * Returns `now` with the change undone. Throws `ChangedSince` if that would lose a later change.
 * @type {(now: any, after: any, before: any) => any}
 */
export function revert(now, after, before) {
  const versions = [now, after, before];
  const haveParts = versions.every((version) => version && typeof version === "object");
  if (!haveParts || deepEqual(after, before) || deepEqual(now, after)) return revertWhole(now, after, before);
  if (Array.isArray(now)) {
    return versions.flat().every(keyOf) ? revertList(now, after, before) : revertWhole(now, after, before);
  }
  return "players" in now ? revertRound(now, after, before) : revertFields(now, after, before);
}

/**
 * Undoes the change to a round as a whole. Its rules are treated apart, because they have their own undo steps.
 * @type {(now: Round, after: Round, before: Round) => Round}
 */
function revertRound(now, after, before) {
  const withoutRules = (/** @type {Round} */ round) => ({ ...round, rules: null });
  const round = revertWhole(withoutRules(now), withoutRules(after), withoutRules(before));
  return { ...round, rules: revert(now.rules, after.rules, before.rules) };
}

/**
 * Undoes the change to each field of an object. An editor's keypad goes back if the change touched it or the players.
 * @type {(now: any, after: any, before: any) => any}
 */
function revertFields(now, after, before) {
  const playersChanged = "aim" in now && !deepEqual(after.round.players, before.round.players);
  /** @param {string} name */
  const revertField = (name) => {
    if (!KEYPAD_FIELDS.includes(name)) return revert(now[name], after[name], before[name]);
    return playersChanged || !deepEqual(after[name], before[name]) ? before[name] : now[name];
  };
  const fields = Object.keys({ ...now, ...before }).map((name) => [name, revertField(name)]);
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
}

/** @param {any} item */
const keyOf = (item) => item?.id;

/**
 * Undoes the change to each item of a list, matching items by id. A removed item returns to its old position.
 * @type {(now: any[], after: any[], before: any[]) => any[]}
 */
function revertList(now, after, before) {
  const byKey = (/** @type {any[]} */ items) => new Map(items.map((item) => [keyOf(item), item]));
  const [itemsNow, itemsAfter, itemsBefore] = [now, after, before].map(byKey);
  const keys = [...itemsNow.keys()];
  [...itemsBefore.keys()].forEach((key, index) => {
    if (!itemsNow.has(key)) keys.splice(index, 0, key);
  });
  return keys.map((key) => revert(itemsNow.get(key), itemsAfter.get(key), itemsBefore.get(key))).filter(Boolean);
}
