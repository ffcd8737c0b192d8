// Asks the API for the odds under the current rules, and shows the house edge in the Rules and Chart sections.

import { formatNumber } from "../amounts.js";
import { h } from "../dom.js";
import { RequestBuilder } from "../referee/requests.js";
import { queries } from "../referee/round-status.js";
import { t } from "../words.js";

/** @typedef {LatestReply<Api["Analysis"]> & {faults: Fault[]}} Odds */

/**
 * Returns the latest analysis, and asks for a new one if the rules have changed. Faulty rules are not sent.
 * @type {(stated: StatedRules) => Odds}
 */
export function oddsFor(stated) {
  const builder = new RequestBuilder();
  const rules = builder.rules(stated);
  const reply = queries.analyze.ask(builder.faults.length ? null : { rules });
  return { ...reply, faults: [...builder.faults, ...(reply.stale ? [] : (reply.problem?.errors ?? []))] };
}

/** @param {number} number */
const twoDecimals = (number) => formatNumber(number.toFixed(2));
/** @param {number} number */
export const percent = (number) => t("{number}%", { number: twoDecimals(number) });

/** @param {Api["Analysis"]} answer */
function edgeInWords({ house_edge_percent: edge, even_money_gain_percent: gain }) {
  const amount = twoDecimals(Math.abs(edge));
  const played =
    edge < 0
      ? t("With best play, players win {amount} of every 100 bet.", { amount })
      : t("With best play, players lose {amount} of every 100 bet.", { amount });
  return gain > 0
    ? `${played} ${t("Taking even money improves that by {amount}.", { amount: twoDecimals(gain) })}`
    : played;
}

/** @param {Odds} odds */
export function houseEdge({ answer, stale, faults }) {
  const placeholder = faults.length ? t("One of the rules needs correcting.") : t("Working out the odds…");
  const figure = h("strong", { "aria-busy": stale }, answer ? percent(answer.house_edge_percent) : "…");
  return h(
    "div.edge",
    { role: "status" },
    h("div.figure", null, h("span", null, t("House edge")), figure),
    h("p.quiet", null, answer && !stale ? edgeInWords(answer) : placeholder),
  );
}
