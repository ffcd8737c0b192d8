// Draws the dealer's seat and the players' seats in the Round section, each with its name, bet and hands.

import { formatTypedAmount } from "../amounts.js";
import { button, h } from "../dom.js";
import { pageData } from "../page-data.js";
import { currentState } from "../store/store.js";
import { currentDraft, roundNumber, undoScope } from "../table/editor.js";
import { editPlayer } from "../table/edits.js";
import { nameKey } from "../table/names.js";
import { everyone, hasPlayed, personNamed, renamePerson } from "../table/people.js";
import { DEALER } from "../table/round.js";
import { seatSomeone } from "../table/seating.js";
import { ACTIONS, LABELS, RESULTS, seatName, t } from "../words.js";
import { AMOUNT_PROPS, faultNote, messagesAt, nameInput, netFigure, textInput, toggleButton } from "./fields.js";
import { handRow } from "./hands.js";
import { seatSheet } from "./seat-sheet.js";
import { askUser, opensSheet } from "./sheet.js";

/**
 * Returns what the user may mean by typing a new name on a seat: to seat another person, to rename this one, or either.
 * @type {(seat: Seat, name: string) => ("other" | "rename")[]}
 */
function meaningsOfNewName({ person, name: old }, name) {
  const draft = currentDraft();
  const isOutsideEvening = draft && !roundNumber(currentState, draft.id);
  if (!person || !nameKey(name) || isOutsideEvening) return ["other"];
  if (nameKey(name) === nameKey(old)) return ["rename"];
  if (personNamed(everyone(), name)) return ["other"];
  return hasPlayed(currentState, person) ? ["other", "rename"] : ["other"];
}

/**
 * Acts on a name typed on a seat. If it could be either a new spelling or another person, the user is asked.
 * @type {(seat: number | null, occupant: Seat, to: string) => void}
 */
function changeName(seat, occupant, to) {
  const { person, name: from } = occupant;
  const rename = () => renamePerson({ id: person ?? "", name: from }, to, undoScope());
  /** @type {Record<string, Choice>} */
  const choices = {
    other: [t("{to} takes this seat", { to }), () => seatSomeone(seat, to)],
    rename: [t("Rename {from} to {to} in every round", { from, to }), rename],
  };
  const meant = meaningsOfNewName(occupant, to).map((meaning) => choices[meaning]);
  const [, actOnFirst] = meant[0];
  if (meant.length === 1) actOnFirst();
  else askUser(t("The same person?"), t("{from} has played this evening.", { from }), meant, { hasDefault: false });
}

/**
 * Draws what all seats have. `beside` goes next to the name, and `rest` under it.
 * @type {(shown: ShownRound, seat: number | null, beside: Content, rest: Content) => VirtualElement}
 */
function seatRow({ round, faults }, seat, beside, rest) {
  const [id, at] = seat === null ? ["dealer", "/dealer"] : [seat, `/players/${seat}`];
  const occupant = seat === null ? round.dealer : round.players[seat];
  const who = seatName(round, seat);
  const [nameFaults, betFaults] = ["name", "bet"].map((field) => messagesAt(faults, `${at}/${field}`));
  const others = messagesAt(faults, `${at}/`).filter((message) => ![...nameFaults, ...betFaults].includes(message));
  const label = seat === null ? t("Dealer's name") : t("Name of player {number}", { number: seat + 1 });
  const props = { "aria-label": label, placeholder: who, list: "names", class: "name" };
  const more = button(".more", "⋯", opensSheet(seatSheet(seat)), { "aria-label": t("More for {who}", { who }) });
  return h(
    "div.seat",
    { id: `seat-${id}`, role: "group", "aria-label": who },
    h(
      "div.sitter",
      { "--letters": seat === null ? 0 : round.players[seat].bet.length },
      nameInput(`name-${id}`, occupant.name, (typed) => changeName(seat, occupant, typed), nameFaults, props),
      beside,
      more,
    ),
    rest,
    faultNote(`name-${id}`, nameFaults),
    faultNote(`bet-${id}`, betFaults),
    faultNote(`seat-${id}`, others),
  );
}

/** @param {ShownRound} shown */
export function dealerSeat(shown) {
  const { scored, dealer } = shown.round;
  const role = h("span.role", null, dealer.name ? t("deals") : "");
  return seatRow(shown, null, role, h("div.hands", null, !scored && handRow(shown, DEALER, [])));
}

/**
 * Returns the keys for a player's result, when only the score is kept.
 * @type {(player: Player, seat: number) => VirtualElement}
 */
function scoreKeys(player, seat) {
  const results = /** @type {[Player["result"], string][]} */ (Object.entries(RESULTS));
  const keys = results.map(([result, label]) => {
    const setResult = (/** @type {Player} */ edited) => {
      // An amount that was typed for another result no longer applies.
      if (edited.result && edited.result !== result) edited.result_amount = "";
      edited.result = result;
    };
    return toggleButton(label, player.result === result, () => editPlayer(seat, label, setResult));
  });
  return h("div.score", null, keys);
}

/**
 * Returns short labels for a player's insurance, side bets and the like. The caller drops the falsy entries.
 * @param {Player} player
 */
export const playerTags = ({ insurance, even_money, dead, side_bets }) => [
  insurance !== null && ACTIONS.insurance,
  even_money && ACTIONS.even_money,
  dead && LABELS.dead,
  ...pageData.side_bets.map(({ name, title }) => side_bets[name] && `${title} ${formatTypedAmount(side_bets[name])}`),
];

/** @type {(shown: ShownRound, seat: number) => VirtualElement} */
export function playerSeat(shown, seat) {
  const { round, faults, result } = shown;
  const player = round.players[seat];
  const id = `bet-${seat}`;
  const setBet = (/** @type {string} */ bet) => editPlayer(seat, t("the bet"), (edited) => (edited.bet = bet), id);
  const bet = textInput(id, player.bet, setBet, messagesAt(faults, `/players/${seat}/bet`), {
    ...AMOUNT_PROPS,
    class: "bet",
    placeholder: t("Bet"),
    "aria-label": t("Bet of {who}", { who: seatName(round, seat) }),
  });
  const hands = round.scored
    ? scoreKeys(player, seat)
    : player.hands.map((_, hand) => handRow(shown, { seat, hand }, hand ? [] : playerTags(player)));
  const net = netFigure(result.nets?.[seat], result.stale);
  return seatRow(shown, seat, bet, h("div.holding", null, h("div.hands", null, hands), net));
}
