// One hand on the felt.

import { button, h } from "../dom.js";
import { screen, updateScreen } from "../screen.js";
import { deepEqual } from "../store/equal.js";
import { aimAt } from "../table/keys.js";
import { FIRST_HAND, handAt, handOrDealerAt, isBlank, isEmpty, pointerTo } from "../table/round.js";
import { nextCardTarget, offerTarget } from "../table/taps.js";
import { handName, LABELS, t } from "../words.js";
import { cardSheet, totalSheet } from "./card-sheets.js";
import { playingCard } from "./cards.js";
import { opensSheet } from "./sheet.js";

/** @param {Api["EvaluatedHand"] | Api["EvaluatedDealer"]} counted */
export function valueText({ total, soft, blackjack, bust }) {
  if (blackjack) return t("Blackjack");
  if (bust) return t("{total}, bust", { total });
  return soft ? t("Soft {total}", { total }) : String(total);
}

/** @type {(shown: ShownRound, target: Target) => Api["EvaluatedHand"] | Api["EvaluatedDealer"] | null | undefined} */
export const evaluatedAt = ({ position }, { seat, hand }) =>
  seat === null ? position?.dealer : position?.players[seat]?.hands[hand];

/**
 * The hand that the table is waiting for.
 * @param {ShownRound} shown
 */
export function targetInTurn({ round, aim, position }) {
  return aim ?? (isBlank(round) ? FIRST_HAND : position && (offerTarget(position) ?? nextCardTarget(round, position)));
}

/** @type {(shown: ShownRound, target: Target, index: number) => "void" | "marked" | undefined} */
function cardMark(shown, target, index) {
  const evaluated = shown.stale ? undefined : evaluatedAt(shown, target);
  if (evaluated && index >= evaluated.cards.length) return "void";
  const marks = [...shown.faults, ...(shown.ruling.stale ? [] : (shown.ruling.answer?.findings ?? []))];
  return marks.some(({ pointer }) => pointer === `${pointerTo(target)}/cards/${index}`) ? "marked" : undefined;
}

/** @type {(shown: ShownRound, target: Target, recorded: RecordedCards, isInTurn: boolean) => Child} */
function totalKey(shown, target, recorded, isInTurn) {
  const reply = isEmpty(recorded) ? undefined : evaluatedAt(shown, target);
  const evaluated = reply?.total ? reply : undefined;
  const stated = recorded.total === "blackjack" ? t("Blackjack") : recorded.total;
  const [value, open] = [evaluated ? valueText(evaluated) : stated, opensSheet(totalSheet(target))];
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
  const [recorded, hand] = [handOrDealerAt(round, target) ?? round.dealer, handAt(round, target)];
  const isInTurn = !screen.showRuling && deepEqual(targetInTurn(shown), target);
  const aim = () => {
    aimAt(target);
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
    h("span.cards", null, cards),
    button(".slot", h("span", null, "+"), aim, { "aria-label": label, "aria-pressed": isInTurn }),
    totalKey(shown, target, recorded, isInTurn),
    tags && h("p.tags", null, tags),
  );
}
