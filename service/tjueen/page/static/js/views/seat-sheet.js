// The sheet behind a seat's ⋯ button. It holds what is seldom needed: side bets, insurance, and exactly how each hand
// was played.

import { button, h } from "../dom.js";
import { pageData } from "../page-data.js";
import { roundStatus } from "../referee/round-status.js";
import { currentEditor, editRound } from "../table/editor.js";
import { addHand, editHand, editPlayer, removeHand } from "../table/edits.js";
import { removePlayer } from "../table/seating.js";
import { cardsAtDouble } from "../table/round.js";
import { recordTap } from "../table/taps.js";
import { ACTIONS, handName, LABELS, seatName, t } from "../words.js";
import { amountField, dropdown, labelled, messagesAt, toggleButton } from "./fields.js";
import { closesSheet } from "./sheet.js";

/** @type {(target: Target, key: Move, label: string, on: boolean) => VirtualElement} */
const moveToggle = (target, key, label, on) =>
  toggleButton(label, on, () =>
    editPlayer(target.seat ?? 0, label, (_, round) => recordTap(round, { key, to: target }, { target, late: true })),
  );

/**
 * Returns a list for picking how many cards the hand had at a move, or nothing if it has only two.
 * @type {(id: string, label: string, hand: Hand, count: number, onPick: (count: number) => void) => Child}
 */
function cardCountField(id, label, { cards }, count, onPick) {
  /** @type {[number, string][]} */
  const counts = cards.slice(1).map((_, index) => [index + 2, t("{count} cards", { count: index + 2 })]);
  return counts.length > 1 && labelled(id, label, dropdown(id, counts, count, onPick));
}

/** @type {(round: Round, seat: number, index: number, faults: Fault[]) => VirtualElement} */
function handDetails(round, seat, index, faults) {
  const { hands } = round.players[seat];
  const hand = hands[index];
  const target = { seat, hand: index };
  const id = `${seat}-${index}`;
  /** @type {(changes: Partial<Hand>, field?: string) => void} */
  const edit = (changes, field) => editHand(target, t("the details"), changes, field);
  const stake = amountField(
    `double-${id}`,
    t("Amount added, if not the whole bet"),
    hand.double_amount,
    (typed) => edit({ double_amount: typed }, `double-${id}`),
    messagesAt(faults, `/players/${seat}/hands/${index}/double_amount`),
  );
  const doubledAfter = cardCountField(`doubled-${id}`, LABELS.cards_at_double, hand, cardsAtDouble(hand), (count) =>
    edit({ cards_at_double: count, late_double: false }),
  );
  const cardCount = hand.cards.length;
  const stoppedAfter = cardCountField(
    `stopped-${id}`,
    LABELS.cards_at_stand,
    hand,
    Math.min(hand.cards_at_stand ?? cardCount, cardCount),
    (count) => edit({ cards_at_stand: count }),
  );
  return h(
    "div",
    { role: "group", "aria-label": handName(round, target) },
    hands.length > 1 && h("h3", null, t("Hand {number}", { number: index + 1 })),
    h(
      "div.row",
      null,
      moveToggle(target, "stand", LABELS.stood, hand.stood),
      moveToggle(target, "double", LABELS.doubled, hand.doubled),
      moveToggle(target, "surrender", LABELS.surrendered, hand.surrendered),
      hands.length > 1 &&
        button(
          "",
          t("Remove the hand"),
          closesSheet(() => removeHand(seat, index)),
        ),
    ),
    hand.doubled && [stake, doubledAfter],
    (hand.stood || hand.surrendered) && stoppedAfter,
  );
}

/** @type {(round: Round, seat: number, faults: Fault[]) => VirtualElement} */
function sideBetFields(round, seat, faults) {
  const { side_bets, hands, second_dealt } = round.players[seat];
  const fields = pageData.side_bets.map(({ name, title }) => {
    const stake = (/** @type {string} */ typed) =>
      editPlayer(seat, title, (player) => (player.side_bets[name] = typed), name);
    const messages = messagesAt(faults, `/players/${seat}/side_bets/${name}`);
    return amountField(`side-${name}`, title, side_bets[name] ?? "", stake, messages);
  });
  /** @type {[number | null, string][]} */
  const later = hands.slice(1).map((_, index) => [index + 1, t("Hand {number}", { number: index + 2 })]);
  const second = dropdown("dealt", [[null, "–"], ...later], second_dealt, (hand) =>
    editPlayer(seat, t("the details"), (player) => (player.second_dealt = hand)),
  );
  return h(
    "div",
    null,
    h("h3", null, t("Side bets")),
    fields,
    hands.length > 2 && labelled("dealt", LABELS.dealt, second),
  );
}

/** @type {(round: Round, seat: number, faults: Fault[]) => Content} */
function playedDetails(round, seat, faults) {
  const player = round.players[seat];
  const first = { seat, hand: 0 };
  const insure = (/** @type {string} */ typed) =>
    editPlayer(seat, ACTIONS.insurance, (edited) => (edited.insurance = typed), "insurance");
  const messages = messagesAt(faults, `/players/${seat}/insurance`);
  return [
    h(
      "div",
      null,
      player.hands.map((_, index) => handDetails(round, seat, index, faults)),
    ),
    h(
      "div.row",
      null,
      moveToggle(first, "insurance", ACTIONS.insurance, player.insurance !== null),
      moveToggle(first, "even_money", ACTIONS.even_money, player.even_money),
      toggleButton(LABELS.dead, player.dead, () =>
        editPlayer(seat, LABELS.dead, (edited) => (edited.dead = !edited.dead)),
      ),
      button(
        "",
        t("Add a split hand"),
        closesSheet(() => addHand(seat)),
      ),
    ),
    player.insurance !== null &&
      amountField("insurance", t("Insurance, if not half the bet"), player.insurance, insure, messages),
    sideBetFields(round, seat, faults),
  ];
}

/** @type {(round: Round, seat: number, faults: Fault[]) => Content} */
function scoredDetails(round, seat, faults) {
  const set = (/** @type {string} */ typed) =>
    editPlayer(seat, t("the amount"), (player) => (player.result_amount = typed), "result");
  const label = t("Total won or lost, after a double or a split");
  return amountField(
    "result",
    label,
    round.players[seat].result_amount,
    set,
    messagesAt(faults, `/players/${seat}/net`),
  );
}

/** @param {Dealer} dealer */
function dealerDetails({ no_blackjack }) {
  const flip = () => editRound(LABELS.no_blackjack, ({ round }) => (round.dealer.no_blackjack = !no_blackjack));
  return h("div.row", null, toggleButton(LABELS.no_blackjack, no_blackjack, flip));
}

/** @type {(seat: number | null) => () => Sheet | null} */
export const seatSheet = (seat) => () => {
  const editor = currentEditor();
  const { round } = editor;
  if (seat === null) return { title: seatName(round, seat), body: dealerDetails(round.dealer) };
  if (!round.players[seat]) return null;
  const who = seatName(round, seat);
  const remove = button(
    ".danger",
    t("Remove {who}", { who }),
    closesSheet(() => removePlayer(seat)),
  );
  const details = (round.scored ? scoredDetails : playedDetails)(round, seat, roundStatus(editor).faults);
  return { title: who, body: [details, round.players.length > 1 && h("div.row", null, remove)] };
};
