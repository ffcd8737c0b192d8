// The "Best play?" sheet, which shows what the API advises for one hand and what each play is worth.

import { formatNumber } from "../amounts.js";
import { h } from "../dom.js";
import { RequestBuilder } from "../referee/requests.js";
import { queries } from "../referee/round-status.js";
import { currentEditor } from "../table/editor.js";
import { handAt } from "../table/round.js";
import { faultText, handName, keyText, moveName, t } from "../words.js";

/** Two plays are called close if their expected values differ by less than this share of the bet. */
const CLOSE_MARGIN = 0.02;

export const noPromiseNote = () =>
  h("p.quiet", null, t("With best play you lose less on average. It does not promise a win."));

/**
 * Returns an expected value, given in bets, as the `{amount}` won or lost for every 100 bet.
 * @param {number} ev
 */
const perHundred = (ev) => ({ amount: formatNumber(Math.abs(100 * ev).toFixed(2)) });
/** @param {number} ev */
const winsOrLoses = (ev) => (ev < 0 ? t("loses {amount}", perHundred(ev)) : t("wins {amount}", perHundred(ev)));

/** @type {(advice: string, why: string | false) => Content} */
const recommendation = (advice, why) => [h("p.call", null, advice), why && h("p", null, why)];

/** @param {Api["Advice"]} advice */
function offerAdvice({ insurance_ev: insurance, even_money_gain: gain }) {
  return [
    gain !== null &&
      recommendation(
        gain > 0 ? t("Take even money.") : t("Say no to even money."),
        t("Even money wins 100. Saying no wins {amount} on average.", {
          amount: formatNumber((100 * (1 - gain)).toFixed(1)),
        }),
      ),
    insurance !== null &&
      recommendation(
        insurance > 0 ? t("Take insurance.") : t("Say no to insurance."),
        t("Insurance {result} for every 100 insured.", { result: winsOrLoses(insurance) }),
      ),
  ];
}

/**
 * Shows the best play, and a bar for the expected value of each play.
 * @param {Api["ActionValue"][]} actions best first
 * @param {Hand} hand
 */
function playAdvice(actions, hand) {
  const [best, second] = actions;
  const widest = Math.max(1, ...actions.map(({ ev }) => Math.abs(ev)));
  const bars = actions.map(({ action, ev }) => {
    const bar = h("span.bar", { class: ev < 0 ? "down" : "up", "--share": Math.abs(ev) / widest });
    const track = h("span.track", { "aria-hidden": true }, bar);
    return h("li", null, h("span", null, moveName(action, hand)), track, h("span", null, winsOrLoses(ev)));
  });
  const facts = second && { action: moveName(second.action, hand), ...perHundred(best.ev - second.ev) };
  const close = facts && best.ev - second.ev < CLOSE_MARGIN;
  return [
    recommendation(
      `${moveName(best.action, hand)}.`,
      close && t("It is close. “{action}” costs only {amount} of every 100 bet.", facts),
    ),
    h("p.quiet", null, t("On average, for every 100 bet:")),
    h("ul.bars", null, bars),
  ];
}

/**
 * Shows an answer from the odds with `show`, or else why there is none yet.
 * @type {<Answer>(reply: LatestReply<Answer>, show: (answer: Answer) => Content) => VirtualElement}
 */
export function oddsBody({ answer, problem, failure, stale }, show) {
  const waiting = failure === "offline" ? t("The referee cannot be reached.") : t("Working out the odds…");
  const content =
    !stale && answer ? show(answer) : h("p", null, stale ? waiting : problem?.errors.map(faultText).join(" "));
  return h("div.advice", { "aria-live": "polite" }, content);
}

/** @type {(target: Target) => () => Sheet | null} */
export const adviceSheet = (target) => () => {
  const { round } = currentEditor();
  const hand = handAt(round, target);
  if (!hand || !round.dealer.cards.length) return null;
  const reply = queries.advise.ask({ ...new RequestBuilder().round(round), player: target.seat, hand: target.hand });
  const facts = { cards: hand.cards.map(keyText).join(" "), upcard: keyText(round.dealer.cards[0]) };
  const title = t("{who}: {cards} against {upcard}", { who: handName(round, target), ...facts });
  const body = oddsBody(reply, (answer) => [
    offerAdvice(answer),
    answer.actions.length > 0 && playAdvice(answer.actions, hand),
    answer.message && h("p.quiet", null, answer.message),
    answer.approximations.map(({ message }) => h("p.quiet", null, message)),
    noPromiseNote(),
  ]);
  return { title, body };
};
