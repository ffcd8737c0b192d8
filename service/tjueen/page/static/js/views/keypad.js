// Draws the keypad at the bottom of the Round section, and handles the keyboard's shortcuts for it. What the keys do is
// in table/keys.js.

import { button, h } from "../dom.js";
import { singleTap } from "../double-tap.js";
import { faultsBeforeSaving, roundStatus } from "../referee/round-status.js";
import { route } from "../route.js";
import { screen, updateScreen } from "../screen.js";
import { currentState, takeBack } from "../store/store.js";
import { currentDraft, currentEditor, roundNumber, undoScope } from "../table/editor.js";
import { editHand, replaceCard, setTotal } from "../table/edits.js";
import { aimAt, eraseLastCard, giveWaitingTap, pressKey, skipWaitingTap } from "../table/keys.js";
import { DEALER, handAt, isBlank, RANKS } from "../table/round.js";
import { evaluatedHand, isPeekDue, mayRescue } from "../table/turn.js";
import { handName, keyText, suitOf, SUITS, t } from "../words.js";
import { adviceSheet } from "./advice.js";
import { rankKeys, suitKeys } from "./cards.js";
import { undoKey } from "./fields.js";
import { cardLackingSuit, hintText, openOffer, openQuestion } from "./hint.js";
import { moveKey, takersShown } from "./move-keys.js";
import { adoptRules } from "./ruling.js";
import { saveRound, showWhatIsMissing } from "./saving.js";
import { opensSheet } from "./sheet.js";

/**
 * For each rule that can forbid a surrender, the value that the page offers in its place.
 * @type {StatedRules}
 */
const ALLOWS_SURRENDER = { surrender: "late", surrender_against_ace: true };
/** @type {Record<string, string>} */
const RANK_SHORTCUTS = { 0: "10", T: "10", E: "A" };

/**
 * Returns the answers to a surrender that the rules forbid: to allow it from now on, or to take it back.
 * @type {(shown: ShownRound, target: Target) => Content}
 */
function surrenderKeys({ position }, target) {
  const unavailable = position && evaluatedHand(position, target)?.unavailable;
  const rule = unavailable?.find(({ action }) => action === "surrender")?.rule ?? "";
  const adopt = singleTap(() => adoptRules({ [rule]: ALLOWS_SURRENDER[rule] }));
  const playOn = singleTap(() => editHand(target, t("playing on"), { surrendered: false, cards_at_stand: null }));
  const allow = rule === "surrender" ? t("We play late surrender") : t("We play that");
  return [rule in ALLOWS_SURRENDER && button(".adopt", allow, adopt), button("", t("Play on"), playOn)];
}

/**
 * Returns a key for each hand that the first waiting tap may have been for, and one to skip it.
 * @type {(round: Round, takers: Taker[]) => Content}
 */
function whoseKeys(round, takers) {
  const [tap] = round.waiting;
  const give = (/** @type {Taker} */ taker) => singleTap(() => giveWaitingTap(tap, taker));
  /** @param {Taker} taker */
  const label = ({ target, late }) => {
    const facts = { who: handName(round, target), card: keyText(handAt(round, target)?.cards.at(-1) ?? "") };
    if (tap.key !== "double") return facts.who;
    return late ? t("{who}, for the {card}", facts) : t("{who}, for the next card", facts);
  };
  return [
    takers.map((taker) => button(".whose", label(taker), give(taker))),
    button("", t("Skip it"), singleTap(skipWaitingTap)),
  ];
}

/**
 * Returns the keys that are needed only now and then, such as the answers to an offer.
 * @param {ShownRound} shown
 */
function keysBesideHint(shown) {
  const { round, aim } = shown;
  const { surrendered, takers } = openQuestion(shown) ?? {};
  if (surrendered) return surrenderKeys(shown, surrendered);
  if (takers) return whoseKeys(round, takers);
  const lacking = cardLackingSuit(shown);
  if (lacking) return suitKeys(lacking.card, (suit) => giveSuit(shown, suit));
  if (aim && !currentState.table.by_hand && !currentDraft()) {
    const followDeal = singleTap(() => aimAt(null));
    return button("", t("Follow the deal"), followDeal);
  }
  if (aim) return handAt(round, aim) && [moveKey(shown, "insurance"), moveKey(shown, "even_money")];
  const offer = openOffer(shown);
  return offer && [moveKey(shown, offer.move), moveKey(shown, "decline")];
}

/**
 * Gives a suit to the card that the referee has asked about. Until its next question comes, there is none.
 * @type {(shown: ShownRound, suit: string) => void}
 */
function giveSuit(shown, suit) {
  const lacking = cardLackingSuit(shown);
  if (lacking && !suitOf(lacking.card)) replaceCard(lacking.target, lacking.index, lacking.card + suit);
}

/** @param {ShownRound} shown */
function peekKey({ round, aim, position }) {
  const isDue = !aim && position && !round.waiting.length && isPeekDue(round, position);
  const press = singleTap(() => setTotal(DEALER, "blackjack", true));
  return isDue && button(".peek", t("Dealer has blackjack"), press);
}

/** @param {ShownRound} shown */
function adviceKey(shown) {
  const { round, position } = shown;
  /** @param {Taker} taker */
  const hasChoice = ({ target }) =>
    position && (mayRescue(round, position, target) || evaluatedHand(position, target)?.legal_actions.length);
  // "decline" finds the hand that has an offer to answer, or else the hand in turn. A rescue comes before that.
  const rescues = takersShown(shown, "surrender")?.filter(({ late }) => late) ?? [];
  const target = [...rescues, ...(takersShown(shown, "decline") ?? [])].find(hasChoice)?.target;
  const canAct = target && round.dealer.cards.length;
  return button(".advise", t("Best play?"), opensSheet(target ? adviceSheet(target) : () => null), {
    disabled: !canAct,
  });
}

function askForRuling() {
  if (faultsBeforeSaving(currentEditor().round).length) return showWhatIsMissing();
  scrollTo(0, 0);
  updateScreen({ showRuling: true, notice: null });
  document.getElementById("ruling")?.focus({ preventScroll: true });
}

/** @type {(round: Round, ready: boolean) => VirtualElement} */
function saveKey(round, ready) {
  const number = roundNumber(currentState, round.id);
  const whereTo = number ? t("Save as round {number}", { number }) : t("Add to the evening");
  const draftLabel = screen.showRuling || round.scored ? whereTo : t("Save");
  const props = { disabled: isBlank(round), class: ready && "primary" };
  return button(
    ".save",
    currentDraft() ? draftLabel : t("Next round"),
    singleTap(() => saveRound()),
    props,
  );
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
  const answers = h("div.answers", null, keysBesideHint(shown));
  const asking = (openQuestion(shown) || cardLackingSuit(shown)) && "asking";
  if (round.scored || screen.showRuling) {
    const back = button(
      "",
      t("Change the cards"),
      singleTap(() => updateScreen({ showRuling: false })),
    );
    const keys = [undoKey(undoScope()), !round.scored && back, saveKey(round, over || !round.scored)];
    const holdsUpRuling = asking && (round.waiting.length > 0 || Boolean(cardLackingSuit(shown)));
    const hint = h("div.hint", { class: asking }, status, holdsUpRuling && answers);
    return pad((round.scored || holdsUpRuling) && hint, h("div.keys.even", null, keys));
  }
  const disputed = over && ruling.answer && ruling.answer.verdict !== "clean";
  const done = over && !aim && !disputed;
  /** @type {Move[]} */
  const moves = ["stand", "double", "split", "surrender"];
  return pad(
    h("div.hint", { class: [disputed && "disputed", asking] }, peekKey(shown), status, answers),
    h(
      "div.keys.even.moves",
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
      "div.keys.even",
      null,
      undoKey(undoScope()),
      button(".rule-on", t("Ruling"), singleTap(askForRuling), { class: (aim || disputed) && "primary" }),
      saveKey(round, done),
    ),
  );
}

/**
 * Handles the shortcuts: ranks, suits, Backspace, and Ctrl+Z or Cmd+Z, which with Shift redoes.
 * @param {KeyboardEvent} event
 */
export function handleKeyboard(event) {
  const typing = event.target instanceof Element && event.target.closest("input, select, dialog");
  if (route.view !== "round" || event.altKey || typing) return;
  const key = event.key.toUpperCase();
  const rank = RANK_SHORTCUTS[key] ?? key;
  if (event.ctrlKey || event.metaKey) {
    if (key !== "Z") return;
    takeBack(event.shiftKey ? "redo" : "undo", undoScope());
  } else if (key in SUITS) giveSuit({ ...currentEditor(), ...roundStatus(currentEditor()) }, key);
  else if (screen.showRuling || currentEditor().round.scored) return;
  else if (RANKS.includes(rank)) pressKey(rank);
  else if (key === "BACKSPACE") eraseLastCard();
  else return;
  event.preventDefault();
}
