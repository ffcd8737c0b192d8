// Draws a playing card, and the rank and suit keys that the keypad and the card sheet share.

import { button, h } from "../dom.js";
import { RANKS } from "../table/round.js";
import { rankOf, suitOf, SUITS, t } from "../words.js";

/** @type {Record<string, string>} */
const SPOKEN_RANKS = { A: t("Ace"), J: t("Jack"), Q: t("Queen"), K: t("King"), "?": t("An unknown card") };
const MARKS = { void: t("void"), marked: t("in question") };

/**
 * Returns what a screen reader says for a card, such as "King of Spades, void".
 * @type {(card: string, mark?: keyof MARKS) => string}
 */
export function cardName(card, mark) {
  const rank = SPOKEN_RANKS[rankOf(card)] ?? rankOf(card);
  const name = suitOf(card) ? t("{rank} of {suit}", { rank, suit: suitOf(card).name }) : rank;
  return mark ? `${name}, ${MARKS[mark]}` : name;
}

/** @type {(card: string, mark: keyof MARKS | undefined, onclick: (event: MouseEvent) => void) => VirtualElement} */
export function playingCard(card, mark, onclick) {
  const suit = suitOf(card);
  const face = [h("span.face", null, rankOf(card)), suit && h("span.pip", null, suit.sign)];
  return button(".card", face, onclick, { "aria-label": cardName(card, mark), class: [suit?.red && "red", mark] });
}

/** @param {(rank: string) => (event: MouseEvent) => void} handler */
export const rankKeys = (handler) =>
  RANKS.map((rank) => button(".key", rank, handler(rank), { "aria-label": SPOKEN_RANKS[rank] }));

/**
 * Returns a key for each suit, with the suit of `card` pressed.
 * @type {(card: string, onSuit: (suit: string) => void) => VirtualElement[]}
 */
export const suitKeys = (card, onSuit) =>
  Object.entries(SUITS).map(([suit, { sign, name, red }]) =>
    button(".key.suit", sign, () => onSuit(suit), {
      "aria-label": name,
      "aria-pressed": card.endsWith(suit),
      class: red && "red",
    }),
  );
