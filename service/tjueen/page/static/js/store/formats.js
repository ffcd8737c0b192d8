// Writes, reads and checks the formats of stored data, exported files and links. Users hold data in these formats, so
// change them only as docs/contributing.md describes.

import { pageData } from "../page-data.js";
import { MOVES, RANKS } from "../table/round.js";
import { t } from "../words.js";
import { fromVersion1, fromVersion2 } from "./migrations.js";

const VERSION = 3;
export const MAX_WAITING_TAPS = 300;

/** Stored or imported data cannot be read. The message is a clause for the user that says why. */
export class UnreadableData extends Error {}
export const damagedError = () => new UnreadableData(t("it is damaged or incomplete"));

/**
 * Returns whether a value has the right shape. The small checks below are combined into one for each format.
 * @typedef {(value: any) => boolean} Check
 */

/** @type {Check} */
const text = (value) => typeof value === "string";
/** @type {Check} */
const flag = (value) => typeof value === "boolean";
/** @type {(values: unknown[]) => Check} */
const oneOf = (values) => (value) => values.includes(value);
/** @type {(check: Check) => Check} */
const orNull = (check) => (value) => value === null || check(value);
/** @type {(min: number, max: number) => Check} */
const between = (min, max) => (value) => Number.isInteger(value) && value >= min && value <= max;
/** @type {(check: Check, min?: number, max?: number) => Check} */
function list(check, min = 0, max = Infinity) {
  return (value) => Array.isArray(value) && between(min, max)(value.length) && value.every(check);
}
/**
 * Adds to a list's check that no two items have the same value of `field`.
 * @type {(field: string, check: Check) => Check}
 */
const uniqueBy = (field, check) => (value) =>
  check(value) && new Set(value.map((/** @type {Props} */ item) => item[field])).size === value.length;
/**
 * Accepts an object that has any of these fields, and no others.
 * @type {(checks: Record<string, Check>) => Check}
 */
const objectWithSome = (checks) => (value) =>
  value?.constructor === Object &&
  Object.entries(value).every(([name, member]) => Object.hasOwn(checks, name) && checks[name](member));
/**
 * Accepts an object that has exactly these fields.
 * @type {(checks: Record<string, Check>) => Check}
 */
const objectWithAll = (checks) => (value) =>
  objectWithSome(checks)(value) && Object.keys(value).length === Object.keys(checks).length;
/** @type {(names: string[]) => Check} */
const textsNamed = (names) => objectWithSome(Object.fromEntries(names.map((name) => [name, text])));

/** @type {(rule: RuleInfo) => Check} */
function ruleCheck({ kind, options }) {
  const isOption = oneOf(options.map((option) => option.value));
  if (kind === "totals") return list(isOption, 0, options.length);
  if (kind === "pay_table") return textsNamed(pageData.bonuses);
  if (kind === "pay_tables") {
    const payTables = pageData.side_bets.map(({ name, lines }) => [name, textsNamed(lines)]);
    return objectWithSome(Object.fromEntries(payTables));
  }
  return options.length ? isOption : text;
}

const { limits } = pageData;
const rules = objectWithSome({
  preset: oneOf(pageData.presets.map(({ name }) => name)),
  ...Object.fromEntries(pageData.rules.map((rule) => [rule.name, ruleCheck(rule)])),
});
const CARDS = ["?", ...RANKS.flatMap((rank) => ["", ..."SHDC"].map((suit) => rank + suit))];
const recordedCards = {
  cards: list(oneOf(CARDS), 0, limits.cards),
  total: orNull((value) => value === "blackjack" || value === "bust" || between(1, 99)(value)),
  more_cards: flag,
};
const seat = { person: orNull(text), name: text };
const hand = objectWithAll({
  ...recordedCards,
  doubled: flag,
  double_amount: text,
  cards_at_double: between(2, limits.cards),
  late_double: flag,
  surrendered: flag,
  stood: flag,
  cards_at_stand: orNull(between(2, limits.cards)),
});
const player = objectWithAll({
  ...seat,
  bet: text,
  hands: list(hand, 1, limits.hands),
  insurance: orNull(text),
  even_money: flag,
  declined: flag,
  side_bets: textsNamed(pageData.side_bets.map(({ name }) => name)),
  second_dealt: orNull(between(1, limits.hands - 1)),
  dead: flag,
  paid: oneOf([null, "won", "lost", "push", "returned"]),
  paid_amount: text,
  result: oneOf([null, "win", "lose", "push", "blackjack"]),
  result_amount: text,
});
const target = objectWithAll({ seat: orNull(between(0, limits.players - 1)), hand: between(0, limits.hands - 1) });
const round = objectWithAll({
  id: text,
  rules,
  dealer: objectWithAll({ ...recordedCards, ...seat, no_blackjack: flag }),
  players: list(player, 1, limits.players),
  scored: flag,
  waiting: list(objectWithAll({ key: oneOf([...CARDS, ...MOVES]), to: orNull(target) }), 0, MAX_WAITING_TAPS),
});
const editor = { round, aim: orNull(target), trail: list(target) };

const SHAPES = {
  rules: { rules },
  table: {
    own: objectWithAll(editor),
    by_hand: flag,
    drafts: uniqueBy("id", list(objectWithAll({ ...editor, id: text, base: orNull(round) }))),
  },
  evening: {
    starting_chips: text,
    people: uniqueBy("id", list(objectWithAll({ id: text, name: text, bet: text, buy_ins: list(text) }))),
    seating: orNull(objectWithAll({ dealer: orNull(text), players: list(orNull(text), 1, limits.players) })),
    rounds: uniqueBy("id", list(round, 0, limits.rounds)),
    rules: orNull(rules),
  },
  link: { round },
};

/** @type {(kind: keyof Stored, content: unknown) => boolean} */
export const fitsFormat = (kind, content) => objectWithAll(SHAPES[kind])(content);

/** @type {<Kind extends keyof Stored>(kind: Kind, content: Stored[Kind], indent?: number) => string} */
export const serialize = (kind, content, indent) =>
  JSON.stringify({ format: `tjueen-${kind}`, version: VERSION, ...content }, null, indent);

/**
 * Parses and checks JSON in today's format or an older one. Throws `UnreadableData` if it is neither.
 * @template {keyof Stored} Kind
 * @param {Kind} kind
 * @param {string} json
 * @param {StatedRules} houseRules needed only to migrate a table from version 1
 * @returns {{content: Stored[Kind], migrated: boolean}}
 */
export function deserialize(kind, json, houseRules = {}) {
  try {
    const { format, version, ...saved } = JSON.parse(json) ?? {};
    if (format !== `tjueen-${kind}`) throw new UnreadableData(t("it holds something else"));
    if (version > VERSION) throw new UnreadableData(t("it was made by a newer version of Tjueen"));
    if (!between(1, VERSION)(version)) throw damagedError();
    let content = saved;
    for (const migrations of [fromVersion1, fromVersion2].slice(version - 1)) {
      content = migrations[kind](content, houseRules);
    }
    if (!fitsFormat(kind, content)) throw damagedError();
    return { content, migrated: version !== VERSION };
  } catch (error) {
    // Damaged data makes the parser throw a SyntaxError, or a migration a TypeError.
    throw error instanceof SyntaxError || error instanceof TypeError ? damagedError() : error;
  }
}
