// Draws one hand in the Round section: its cards, its total, and the + that aims the keypad at it.

import { button, h } from "../dom.js";
import { screen, updateScreen } from "../screen.js";
import { deepEqual } from "../store/equal.js";
import { aimAt } from "../table/keys.js";
import { FIRST_HAND, handAt, handOrDealerAt, isBlank, isEmpty, pointerTo } from "../table/round.js";
import { evaluatedHand, nextCardTarget, offerTarget } from "../table/turn.js";
import { handName, LABELS, t, totalText } from "../words.js";
import { cardSheet, totalSheet } from "./card-sheets.js";
import { playingCard } from "./cards.js";
import { opensSheet } from "./sheet.js";

/**
 * Returns a hand's value in words, such as "Soft 17" or "23, bust".
 * @param {Api["EvaluatedHand"] | Api["EvaluatedDealer"]} counted
 */
export function valueText({ total, soft, blackjack, bust }) {
  if (blackjack) return t("Blackjack");
  if (bust) return total ? t("{total}, bust", { total }) : LABELS.bust;
  return soft ? t("Soft {total}", { total }) : String(total);
}

/**
 * Returns what the referee says about a hand, if it has answered.
 * @type {(shown: ShownRound, target: Target) => Api["EvaluatedHand"] | Api["EvaluatedDealer"] | null | undefined}
 */
const evaluatedAt = ({ position }, target) =>
  target.seat === null ? position?.dealer : position && evaluatedHand(position, target);

/**
 * Returns the hand that the next tap is expected for, if that is known.
 * @param {ShownRound} shown
 */
export function targetInTurn({ round, aim, position }) {
  if (aim) return aim;
  if (isBlank(round)) return FIRST_HAND;
  return position && (offerTarget(position) ?? nextCardTarget(round, position));
}

/**
 * Returns "void" for a card that does not count, and "marked" for one that a refusal or a ruling points to.
 * @type {(shown: ShownRound, target: Target, index: number) => "void" | "marked" | undefined}
 */
function cardMark(shown, target, index) {
  const evaluated = shown.stale ? undefined : evaluatedAt(shown, target);
  // Void cards are always the last ones, and the referee leaves them out of its answer.
  if (evaluated && index >= evaluated.cards.length) return "void";
  const marks = [...shown.faults, ...(shown.ruling.stale ? [] : (shown.ruling.answer?.findings ?? []))];
  return marks.some(({ pointer }) => pointer === `${pointerTo(target)}/cards/${index}`) ? "marked" : undefined;
}

/**
 * Shows a hand's total as a button that opens the total sheet. An empty hand in turn offers "Only a total".
 * @type {(shown: ShownRound, target: Target, recorded: RecordedCards, isInTurn: boolean) => Child}
 */
function totalKey(shown, target, recorded, isInTurn) {
  const latest = isEmpty(recorded) ? undefined : evaluatedAt(shown, target);
  const evaluated = latest?.total ? latest : undefined;
  const stated = totalText(recorded);
  const value = evaluated ? valueText(evaluated) : stated;
  const open = opensSheet(totalSheet(target));
  if (value === null) return isInTurn && isEmpty(recorded) && button(".offer", t("Only a total"), open);
  const label = t("Total of {who}: {value}", { who: handName(shown.round, target), value });
  return button(".total", value, open, {
    class: evaluated?.bust && "bust",
    "aria-label": label,
    "aria-busy": shown.stale,
  });
}

/** @type {(shown: ShownRound, target: Target, seatTags: Child[]) => VirtualElement} */
export function handRow(shown, target, seatTags) {
  const { round } = shown;
  const recorded = handOrDealerAt(round, target) ?? round.dealer;
  const hand = handAt(round, target);
  const isInTurn = !screen.showRuling && deepEqual(targetInTurn(shown), target);
  const aim = () => {
    if (!isInTurn) aimAt(target); // the hand in turn gets the next card anyway, and the deal is to go on from there
    updateScreen({ showRuling: false });
  };
  const label = t("Cards go to {who}", { who: handName(round, target) });
  const cards = recorded.cards.map((card, index) =>
    playingCard(card, cardMark(shown, target, index), opensSheet(cardSheet(target, index))),
  );
  const own = [hand?.doubled && LABELS.doubled, hand?.surrendered && LABELS.surrendered, hand?.stood && LABELS.stood];
  const tags = [...own, ...seatTags].filter(Boolean).join(" · ");
  return h(
    "div.hand",
    { id: target.seat === null ? "hand-dealer" : `hand-${target.seat}-${target.hand}`, class: isInTurn && "in-turn" },
    h("span.cards", null, cards, recorded.more_cards && "…"),
    button(".slot", h("span", null, "+"), aim, { "aria-label": label, "aria-pressed": isInTurn }),
    totalKey(shown, target, recorded, isInTurn),
    tags && h("p.tags", null, tags),
  );
}
