// Translation, and the names that the page shows for seats, hands, cards, moves and the API's fields.

import { pageData } from "./page-data.js";

/**
 * Translates an English message, and fills each `{name}` in it from `facts`. Pass the message as a string literal, or
 * `make messages` will not find it.
 * @type {(english: string, facts?: Record<string, string | number>) => string}
 */
export function t(english, facts = {}) {
  return (pageData.words[english] ?? english).replace(/\{(\w+)\}/g, (_, name) => String(facts[name]));
}

/**
 * Returns the name on a seat, or a label such as "Player 2" if it has none. The dealer's seat is null.
 * @type {(round: Round, seat: number | null) => string}
 */
export function seatName({ dealer, players }, seat) {
  if (seat === null) return dealer.name || t("Dealer");
  return players[seat].name || (players.length === 1 ? t("Player") : t("Player {number}", { number: seat + 1 }));
}

/**
 * Returns whose hand this is, with the hand's number if the player has split.
 * @type {(round: Round, target: Target) => string}
 */
export function handName(round, { seat, hand }) {
  const who = seatName(round, seat);
  const split = seat !== null && round.players[seat].hands.length > 1;
  return split ? t("{who}, hand {number}", { who, number: hand + 1 }) : who;
}

/** @type {Record<string, string>} */
export const ACTIONS = {
  hit: t("Hit"),
  stand: t("Stand"),
  double: t("Double"),
  split: t("Split"),
  surrender: t("Surrender"),
  insurance: t("Insurance"),
  even_money: t("Even money"),
  decline: t("No thanks"),
};

/**
 * Returns what a move is called for this hand. Surrendering a doubled hand is a rescue.
 * @type {(move: string, hand?: {doubled: boolean}) => string}
 */
export const moveName = (move, hand) => (move === "surrender" && hand?.doubled ? t("Rescue") : ACTIONS[move]);

export const RESULTS = { win: t("Won"), lose: t("Lost"), push: t("Push"), blackjack: t("Blackjack") };

/** The page's labels for the API's fields. */
export const LABELS = {
  stood: t("Stood"),
  doubled: t("Doubled"),
  surrendered: t("Surrendered"),
  cards_at_double: t("Doubled after"),
  cards_at_stand: t("Stopped after"),
  total: t("Total"),
  blackjack: t("Blackjack"),
  bust: t("Bust"),
  dead: t("Dead hand"),
  dealt: t("Hand with the second dealt card"),
  no_blackjack: t("Checked, and had no blackjack"),
};

/** @type {Map<string, string>} */
const FIELD_LABELS = new Map(Object.entries(LABELS));
for (const { name, title } of pageData.rules) FIELD_LABELS.set(name, title);

/**
 * Replaces each field name in backticks, as the API writes it, with the label that the user sees.
 * @param {string} message
 */
export const withFieldLabels = (message) =>
  message.replace(/`(\w+)`/g, (_, field) => t("“{label}”", { label: FIELD_LABELS.get(field) ?? field }));

/**
 * Returns a fault's message for the user. A fault in a rule names the rule, because it is mostly shown far from that
 * rule's field.
 * @param {Fault} fault
 */
export function faultText({ code, pointer, message }) {
  if (code === "suit_needed") return t("The suit of the marked card decides a payout.");
  const rule = FIELD_LABELS.get(/\/rules\/(\w+)/.exec(pointer)?.[1] ?? "");
  return rule ? t("The rule “{rule}”: {fault}", { rule, fault: withFieldLabels(message) }) : withFieldLabels(message);
}

// U+FE0E asks for the plain sign. Without it, a phone draws an emoji.
/** @type {Record<string, {sign: string, name: string, red?: boolean}>} */
export const SUITS = {
  S: { sign: "♠\ufe0e", name: t("Spades") },
  H: { sign: "♥\ufe0e", name: t("Hearts"), red: true },
  D: { sign: "♦\ufe0e", name: t("Diamonds"), red: true },
  C: { sign: "♣\ufe0e", name: t("Clubs") },
};

/** @param {string} card */
export const rankOf = (card) => card.replace(/[SHDC]$/, "");
/** @param {string} card */
export const suitOf = (card) => SUITS[card.slice(rankOf(card).length)];

/**
 * Returns a card or a move as the user sees it, such as "K♠" or "Stand".
 * @param {string} key
 */
export const keyText = (key) => ACTIONS[key] ?? rankOf(key) + (suitOf(key)?.sign ?? "");

/**
 * Returns a hand's remembered total as the user sees it, or null if it has none.
 * @param {RecordedCards} recorded
 */
export const totalText = ({ total }) => (typeof total === "string" ? LABELS[total] : total);
