// Draws the keypad at the bottom of the Round section, and handles the keyboard's shortcuts for it. What the keys do is
// in table/keys.js.

import { button, h, reveal } from "../dom.js";
import { singleTap } from "../double-tap.js";
import { faultsBeforeSaving } from "../referee/round-status.js";
import { route } from "../route.js";
import { screen, updateScreen } from "../screen.js";
import { currentState, undo } from "../store/store.js";
import { currentDraft, currentEditor, roundNumber, undoScope } from "../table/editor.js";
import { aimAt, eraseLastCard, lastDealtCards, pressKey, setSuit, skipWaitingTap } from "../table/keys.js";
import { handAt, isBlank, MOVES, RANKS } from "../table/round.js";
import { targetOfTap } from "../table/taps.js";
import { ACTIONS, SUITS, t } from "../words.js";
import { adviceSheet } from "./advice.js";
import { rankKeys, suitKeys } from "./cards.js";
import { undoKey } from "./fields.js";
import { hintText, openOffer, showsUnfitTap } from "./hint.js";
import { saveRound, showWhatIsMissing } from "./saving.js";
import { opensSheet } from "./sheet.js";

// Two players may stand in quick succession, so a move key ignores a second tap for a shorter time than other buttons.
const REPEAT_MS = 280;
/** @type {Record<string, string>} */
const RANK_SHORTCUTS = { 0: "10", T: "10", E: "A" };

/**
 * Returns the player's hand that a move would be for, with what the referee says about it.
 * @type {(shown: ShownRound, move: Move) => {target: Target, hand?: Hand, evaluated?: Api["EvaluatedHand"]} | undefined}
 */
function handForMove({ round, aim, position }, move) {
  const target = aim ?? (position && targetOfTap(round, move, position));
  if (!target || target.seat === null) return undefined;
  return { target, hand: handAt(round, target), evaluated: position?.players[target.seat]?.hands[target.hand] };
}

/**
 * Returns the key for a move. If the rules forbid the move, the key is dashed but still works.
 * @type {(shown: ShownRound, move: Move) => VirtualElement}
 */
function moveKey(shown, move) {
  const { round, aim } = shown;
  const { target, hand, evaluated } = handForMove(shown, move) ?? {};
  const player = round.players[target?.seat ?? 0];
  const made = {
    stand: hand?.stood,
    double: hand?.doubled,
    surrender: hand?.surrendered,
    insurance: player?.insurance !== null,
    even_money: player?.even_money,
  };
  const pressed = aim && move in made ? Boolean(/** @type {Props} */ (made)[move]) : null;
  const why = evaluated?.unavailable.find(({ action }) => action === move)?.message;
  // While an answer is awaited, the key stays enabled and its tap is queued.
  const nobodyCanMove = !hand && !shown.stale && !round.waiting.length && Boolean(shown.position);
  const props = {
    "aria-pressed": pressed,
    disabled: aim ? !hand : isBlank(round) || nobodyCanMove,
    title: why,
    class: why && !pressed && "unavailable",
  };
  const press = singleTap(() => pressKey(move), REPEAT_MS);
  return button("", ACTIONS[move], press, props);
}

/**
 * Returns the keys that are needed only now and then, such as the answers to an offer.
 * @param {ShownRound} shown
 */
function keysBesideHint(shown) {
  const { round, aim } = shown;
  if (showsUnfitTap(shown)) return button("", t("Skip it"), singleTap(skipWaitingTap));
  if (aim && !currentState.table.by_hand && !currentDraft()) {
    const followDeal = singleTap(() => aimAt(null));
    return button("", t("Follow the deal"), followDeal);
  }
  if (aim) return handAt(round, aim) && [moveKey(shown, "insurance"), moveKey(shown, "even_money")];
  const offer = openOffer(shown);
  return offer && [moveKey(shown, offer.move), moveKey(shown, "decline")];
}

/** @param {ShownRound} shown */
function adviceKey(shown) {
  // "decline" finds the hand that has an offer to answer, or else the hand in turn.
  const { target, evaluated } = handForMove(shown, "decline") ?? {};
  const canAct = target && evaluated?.legal_actions.length && shown.round.dealer.cards.length;
  return button(".advise", t("Best play?"), opensSheet(target ? adviceSheet(target) : () => null), {
    disabled: !canAct,
  });
}

function askForRuling() {
  if (faultsBeforeSaving(currentEditor().round).length) return showWhatIsMissing();
  updateScreen({ showRuling: true, notice: null });
  reveal("#ruling");
  scrollTo(0, 0);
}

/** @type {(round: Round, ready: boolean) => VirtualElement} */
function saveKey(round, ready) {
  const number = roundNumber(currentState, round.id);
  const whereTo = number ? t("Save as round {number}", { number }) : t("Add to the evening");
  const draftLabel = screen.showRuling || round.scored ? whereTo : t("Save");
  const props = { disabled: isBlank(round), class: ready && "primary" };
  return button(".save", currentDraft() ? draftLabel : t("Next round"), singleTap(saveRound), props);
}

/**
 * Returns the keypad. It has no card keys while the ruling is shown, or when only the score is kept.
 * @param {ShownRound} shown
 */
export function keypad(shown) {
  const { round, aim, over, ruling } = shown;
  /** @type {(...content: Content[]) => VirtualElement} */
  const pad = (...content) => h("section.keypad", { "aria-label": t("Keypad") }, content);
  const status = h("p", { role: "status" }, hintText(shown));
  if (round.scored || screen.showRuling) {
    const back = button(
      "",
      t("Change the cards"),
      singleTap(() => updateScreen({ showRuling: false })),
    );
    const keys = [undoKey(undoScope()), !round.scored && back, saveKey(round, over || !round.scored)];
    return pad(round.scored && h("div.hint", null, status), h("div.keys.loose", null, keys));
  }
  const disputed = over && ruling.answer && ruling.answer.verdict !== "clean";
  const done = over && !aim && !disputed;
  const last = round.waiting.findLast(({ key }) => !MOVES.includes(key))?.key ?? lastDealtCards(shown)?.at(-1);
  /** @type {Move[]} */
  const moves = ["stand", "double", "split", "surrender"];
  return pad(
    h("div.hint", { class: disputed && "disputed" }, status, keysBesideHint(shown)),
    h(
      "div.keys.loose.moves",
      null,
      moves.map((move) => moveKey(shown, move)),
      adviceKey(shown),
    ),
    h(
      "div.keys.ranks",
      null,
      rankKeys((rank) => () => pressKey(rank)),
      button(".erase", "⌫", eraseLastCard, { "aria-label": t("Remove the last card") }),
    ),
    h(
      "div.keys.loose",
      null,
      suitKeys(last, setSuit),
      undoKey(undoScope()),
      button(".rule-on", t("Ruling"), singleTap(askForRuling), { class: (aim || disputed) && "primary" }),
      saveKey(round, done),
    ),
  );
}

/**
 * Handles the shortcuts: ranks, suits, Backspace, and Ctrl+Z or Cmd+Z.
 * @param {KeyboardEvent} event
 */
export function handleKeyboard(event) {
  const typing = event.target instanceof Element && event.target.closest("input, select, dialog");
  if (route.view !== "round" || event.altKey || typing) return;
  const key = event.key.toUpperCase();
  const rank = RANK_SHORTCUTS[key] ?? key;
  if (event.ctrlKey || event.metaKey) {
    if (key !== "Z") return;
    undo(undoScope());
  } else if (screen.showRuling || currentEditor().round.scored) return;
  else if (RANKS.includes(rank)) pressKey(rank);
  else if (key in SUITS) setSuit(key);
  else if (key === "BACKSPACE") eraseLastCard();
  else return;
  event.preventDefault();
}
