// The two sheets for correcting a hand. One changes, moves or removes a card, and the other sets a remembered total.

import { button, h } from "../dom.js";
import { knownPosition } from "../referee/round-status.js";
import { deepEqual } from "../store/equal.js";
import { currentEditor } from "../table/editor.js";
import {
  addUnknownCard,
  hasStopped,
  moveCard,
  placeInDealtOrder,
  removeCard,
  replaceCard,
  setTotal,
} from "../table/edits.js";
import { handAt, handOrDealerAt, targetsIn } from "../table/round.js";
import { handName, keyText, LABELS, rankOf, t } from "../words.js";
import { rankKeys, suitKeys } from "./cards.js";
import { askUser, closesSheet } from "./sheet.js";

/** The totals that the user can pick: 4 to 30. */
const TOTALS = Array.from({ length: 27 }, (_, index) => index + 4);

/**
 * Moves a card to another hand, in the order dealt. If that order is not known, or the hand has stood, the user is asked.
 * @type {(from: Target, index: number, to: Target) => void}
 */
function moveToHand(from, index, to) {
  const editor = currentEditor();
  const [card, cards] = [
    handOrDealerAt(editor.round, from)?.cards[index] ?? "",
    handOrDealerAt(editor.round, to)?.cards ?? [],
  ];
  const known = cards.length ? placeInDealtOrder(editor, from, index, to) : 0;
  const stopped = hasStopped(handAt(editor.round, to));
  if (known !== undefined && !stopped) return moveCard(from, index, to, known);
  /** @type {Choice[]} */
  const choices = (known === undefined ? [...Array(cards.length + 1).keys()] : [known]).map((place) => [
    [...cards.slice(0, place), card, ...cards.slice(place)].map(keyText).join(" "),
    () => moveCard(from, index, to, place),
  ]);
  if (stopped)
    choices.unshift([t("It came after the stand, and is void"), () => moveCard(from, index, to, cards.length, true)]);
  const who = { who: handName(editor.round, to) };
  const text = stopped
    ? t("{who} has stood. If the card came before that, pick the hand as it was dealt.", who)
    : t("Pick the hand as it was dealt.");
  askUser(t("When did {who} get it?", who), text, choices, { hasDefault: false });
}

/**
 * Sets a remembered total. If the hand's cards make another, the user is asked whether more cards followed.
 * @type {(round: Round, target: Target, total: RecordedCards["total"]) => void}
 */
function rememberTotal(round, target, total) {
  const { cards = [], total: stated } = handOrDealerAt(round, target) ?? {};
  const position = stated === null ? knownPosition(round) : undefined;
  const counted = target.seat === null ? position?.dealer : position?.players[target.seat]?.hands[target.hand];
  const fits = total === "bust" ? counted?.bust : total === "blackjack" || total === counted?.total;
  if (total === null || !cards.length || cards.includes("?") || (fits && cards.length > 1))
    return setTotal(target, total);
  if (cards.length === 1 || (total === "bust" && counted)) return setTotal(target, total, true);
  const choices = /** @type {Choice[]} */ ([
    [t("More cards followed"), () => setTotal(target, total, true)],
    [t("These are all the cards"), () => setTotal(target, total)],
  ]);
  askUser(t("Were there more cards?"), cards.map(keyText).join(" "), choices, { hasDefault: false });
}

/** @type {(target: Target, index: number) => () => Sheet | null} */
export const cardSheet = (target, index) => () => {
  const { round } = currentEditor();
  const cards = handOrDealerAt(round, target)?.cards ?? [];
  const card = cards[index];
  if (!card) return null;
  const replace = (/** @type {string} */ rank) =>
    closesSheet(() => replaceCard(target, index, rank === "?" ? rank : rank + card.slice(rankOf(card).length)));
  /** @type {(label: string, act: () => void) => VirtualElement} */
  const move = (label, act) => button("", label, closesSheet(act));
  const others = targetsIn(round).filter((other) => !deepEqual(other, target));
  const body = [
    h("h3", null, t("It was")),
    h("div.keys", null, rankKeys(replace), button(".key", "?", replace("?"), { "aria-label": t("An unknown card") })),
    h(
      "div.keys.loose",
      null,
      card !== "?" &&
        suitKeys(card, (suit) => replaceCard(target, index, rankOf(card) + (card.endsWith(suit) ? "" : suit))),
    ),
    h("h3", null, t("Move it")),
    h(
      "div.row",
      null,
      index > 0 && move(t("Earlier"), () => moveCard(target, index, target, index - 1)),
      index < cards.length - 1 && move(t("Later"), () => moveCard(target, index, target, index + 1)),
      others.map((other) =>
        move(t("To {who}", { who: handName(round, other) }), () => moveToHand(target, index, other)),
      ),
    ),
    h(
      "div.row",
      null,
      button(
        ".danger",
        t("Remove the card"),
        closesSheet(() => removeCard(target, index)),
      ),
    ),
  ];
  return { title: t("{what} for {who}", { what: keyText(card), who: handName(round, target) }), body };
};

/** @type {(target: Target) => () => Sheet | null} */
export const totalSheet = (target) => () => {
  const { round } = currentEditor();
  const recorded = handOrDealerAt(round, target);
  if (!recorded) return null;
  /** @type {(label: Content, total: RecordedCards["total"]) => VirtualElement} */
  const key = (label, total) =>
    button(
      "",
      label,
      closesSheet(() => rememberTotal(round, target, total)),
      { "aria-pressed": recorded.total === total },
    );
  const body = [
    h("p.quiet", null, t("If nobody remembers the cards, the total will do.")),
    h(
      "div.keys",
      null,
      TOTALS.map((total) => key(total, total)),
    ),
    h(
      "div.row",
      null,
      key(LABELS.blackjack, "blackjack"),
      key(LABELS.bust, "bust"),
      button(
        "",
        t("An unknown card"),
        closesSheet(() => addUnknownCard(target)),
      ),
      recorded.total !== null &&
        button(
          "",
          t("Go by the cards"),
          closesSheet(() => setTotal(target, null)),
        ),
    ),
  ];
  return { title: t("The total for {who}", { who: handName(round, target) }), body };
};
