// The two sheets for correcting a hand. One changes, moves or removes a card, and the other sets a remembered total.

import { button, h } from "../dom.js";
import { deepEqual } from "../store/equal.js";
import { currentEditor } from "../table/editor.js";
import { addUnknownCard, moveCard, removeCard, replaceCard, setTotal } from "../table/edits.js";
import { toggleSuit } from "../table/keys.js";
import { handOrDealerAt, targetsIn } from "../table/round.js";
import { handName, keyText, t } from "../words.js";
import { rankKeys, suitKeys } from "./cards.js";
import { closesSheet } from "./sheet.js";

/** The totals that the user can pick: 4 to 30. */
const TOTALS = Array.from({ length: 27 }, (_, index) => index + 4);

/** @type {(target: Target, index: number) => () => Sheet | null} */
export const cardSheet = (target, index) => () => {
  const { round } = currentEditor();
  const cards = handOrDealerAt(round, target)?.cards ?? [];
  const card = cards[index];
  if (!card) return null;
  const replace = (/** @type {string} */ rank) => closesSheet(() => replaceCard(target, index, rank));
  /** @type {(label: string, to: Target, place?: number) => VirtualElement} */
  const move = (label, to, place) =>
    button(
      "",
      label,
      closesSheet(() => moveCard(target, index, to, place)),
    );
  const others = targetsIn(round).filter((other) => !deepEqual(other, target));
  const body = [
    h("h3", null, t("It was")),
    h("div.keys", null, rankKeys(replace), button(".key", "?", replace("?"), { "aria-label": t("An unknown card") })),
    h(
      "div.keys.loose",
      null,
      suitKeys(card, (suit) => replaceCard(target, index, toggleSuit(card, suit))),
    ),
    h("h3", null, t("Move it")),
    h(
      "div.row",
      null,
      index > 0 && move(t("Earlier"), target, index - 1),
      index < cards.length - 1 && move(t("Later"), target, index + 1),
      others.map((other) => move(t("To {who}", { who: handName(round, other) }), other)),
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
      closesSheet(() => setTotal(target, total)),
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
      key(t("Blackjack"), "blackjack"),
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
