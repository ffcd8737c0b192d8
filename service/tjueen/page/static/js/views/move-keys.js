// Draws the keys for the players' decisions. Each bears the name of the hand that it acts on, and a key that could be
// meant for several hands parts into one for each.

import { button, h } from "../dom.js";
import { singleTap } from "../double-tap.js";
import { isOffline } from "../referee/api.js";
import { questionAboutTaps } from "../referee/waiting-taps.js";
import { pressKey } from "../table/keys.js";
import { handAt, handOrDealerAt, isBlank } from "../table/round.js";
import { evaluatedHand, mayRescue, takersOf } from "../table/turn.js";
import { handName, keyText, moveName, t } from "../words.js";

// Two players may stand in quick succession, so a move key ignores a second tap for a shorter time than other buttons.
const REPEAT_MS = 280;

/**
 * Returns whose hand a move is for. A double for a card that is already there names that card.
 * @type {(round: Round, move: string, taker: Taker) => string}
 */
export function takerName(round, move, { target, late }) {
  const who = handName(round, target);
  const card = keyText(handAt(round, target)?.cards.at(-1) ?? "");
  return late && move === "double" ? t("{who}, for the {card}", { who, card }) : who;
}

/**
 * Returns the hands that a move may be for, or undefined while a tap would have to wait for the referee.
 * @type {(shown: ShownRound, move: Move) => Taker[] | undefined}
 */
export function takersShown({ round, aim, position, stale }, move) {
  if (aim) return handAt(round, aim) ? [{ target: aim, late: false }] : [];
  if (isBlank(round)) return [];
  if (!position || round.waiting.length || (stale && isOffline()) || questionAboutTaps(round, position))
    return undefined;
  // A stale position may be from before a player left.
  const takers = takersOf(round, move, position).filter(({ target }) => handOrDealerAt(round, target));
  return stale && takers.length !== 1 ? undefined : takers;
}

/**
 * Returns one key. If the rules forbid the move, the key is dashed but still works.
 * @type {(shown: ShownRound, move: Move, taker: Taker | undefined, disabled: boolean) => VirtualElement}
 */
function moveKey({ round, aim, position, stale }, move, taker, disabled) {
  const hand = taker && handAt(round, taker.target);
  const player = round.players[taker?.target.seat ?? 0];
  const made = {
    stand: hand?.stood,
    double: hand?.doubled,
    surrender: hand?.surrendered,
    insurance: player?.insurance !== null,
    even_money: player?.even_money,
  };
  const pressed = aim && move in made ? Boolean(/** @type {Props} */ (made)[move]) : null;
  const evaluated = taker && !taker.late && position ? evaluatedHand(position, taker.target) : undefined;
  const isOpen = taker && position && ["stand", "surrender"].includes(move) && mayRescue(round, position, taker.target);
  const why = isOpen ? undefined : evaluated?.unavailable.find(({ action }) => action === move)?.message;
  const isAwaited =
    !aim && !isOffline() && (stale || (round.waiting.length > 0 && !questionAboutTaps(round, position)));
  const label = [moveName(move, hand), h("small", { "aria-busy": isAwaited }, taker && takerName(round, move, taker))];
  const press = singleTap(() => pressKey(move, taker), REPEAT_MS);
  return button(".named", label, press, {
    "aria-pressed": pressed,
    disabled,
    title: why,
    class: why && !pressed && "unavailable",
  });
}

/** @type {(shown: ShownRound, move: Move) => VirtualElement} */
export function moveKeys(shown, move) {
  const takers = takersShown(shown, move);
  const keys = (takers?.length ? takers : [undefined]).map((one) => moveKey(shown, move, one, takers?.length === 0));
  return h("div.move", { class: [move, keys.length > 1 && "parted"] }, keys);
}
