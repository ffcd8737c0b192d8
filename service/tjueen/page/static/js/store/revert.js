// Taking one change back, and leaving all that has changed beside it since.

import { deepEqual } from "./equal.js";

export class ChangedSince extends Error {}

// Where the keypad points is not worth a refusal.
const KEYPAD_FIELDS = ["aim", "trail"];

/** @type {(now: any, after: any, before: any) => any} */
function revertWhole(now, after, before) {
  if (deepEqual(after, before)) return now;
  if (deepEqual(now, after)) return before;
  throw new ChangedSince();
}

/** @type {(now: any, after: any, before: any) => any} */
export function revert(now, after, before) {
  const all = [now, after, before];
  if (deepEqual(after, before) || deepEqual(now, after) || all.some((one) => !one || typeof one !== "object")) {
    return revertWhole(now, after, before);
  }
  if (Array.isArray(now))
    return all.flat().every(keyOf) ? revertList(now, after, before) : revertWhole(now, after, before);
  if ("players" in now) {
    // A round goes back whole or not at all, but its rules are changed elsewhere.
    const [a, b, c] = all.map((round) => ({ ...round, rules: null }));
    return { ...revertWhole(a, b, c), rules: revert(now.rules, after.rules, before.rules) };
  }
  const moved = "aim" in now && !deepEqual(after.round.players, before.round.players);
  const members = Object.keys({ ...now, ...before }).map((name) => [
    name,
    KEYPAD_FIELDS.includes(name) ? keypad(name) : revert(now[name], after[name], before[name]),
  ]);
  return Object.fromEntries(members.filter(([, value]) => value !== undefined));

  /** @param {string} name */
  function keypad(name) {
    return moved || !deepEqual(after[name], before[name]) ? before[name] : now[name];
  }
}

/** @param {any} item */
const keyOf = (item) => item.id ?? item.name;

/** @type {(now: any[], after: any[], before: any[]) => any[]} */
function revertList(now, after, before) {
  const [present, then, earlier] = [now, after, before].map((items) => new Map(items.map((one) => [keyOf(one), one])));
  const keys = [...present.keys()];
  [...earlier.keys()].forEach((key, place) => present.has(key) || keys.splice(place, 0, key));
  return keys.map((key) => revert(present.get(key), then.get(key), earlier.get(key))).filter(Boolean);
}
