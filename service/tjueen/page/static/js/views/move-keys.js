// Draws the keys for the players' decisions. Each bears the name of the hand that it acts on, where that is certain.

import { button, h } from "../dom.js";
import { singleTap } from "../double-tap.js";
import { isOffline } from "../referee/api.js";
import { questionAboutTaps } from "../referee/waiting-taps.js";
import { pressKey } from "../table/keys.js";
import { handAt, handOrDealerAt, isBlank } from "../table/round.js";
import { evaluatedHand, mayRescue, takersOf } from "../table/turn.js";
import { handName, moveName } from "../words.js";

// Two players may stand in quick succession, so a move key ignores a second tap for a shorter time than other buttons.
const REPEAT_MS = 280;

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
 * Returns a move's key. If the rules forbid the move, the key is dashed but still works.
 * @type {(shown: ShownRound, move: Move) => VirtualElement}
 */
export function moveKey(shown, move) {
  const { round, aim, position } = shown;
  const takers = takersShown(shown, move);
  const taker = takers?.length === 1 ? takers[0] : undefined;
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
  const label = [moveName(move, hand), h("small", null, taker && handName(round, taker.target))];
  const press = singleTap(() => pressKey(move), REPEAT_MS);
  return button(`.named.${move}`, label, press, {
    "aria-pressed": pressed,
    disabled: takers?.length === 0,
    title: why,
    class: why && !pressed && "unavailable",
  });
}
