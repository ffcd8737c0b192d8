// The "How was it played?" sheet, which sets each decision of a finished round beside the best one.

import { h } from "../dom.js";
import { RequestBuilder } from "../referee/requests.js";
import { queries } from "../referee/round-status.js";
import { currentEditor } from "../table/editor.js";
import { keyText, seatName, t } from "../words.js";
import { noPromiseNote, oddsBody } from "./advice.js";

/** @type {(round: Round, review: Api["Review"], seat: number) => Content} */
function playerReview(round, { decisions }, seat) {
  const items = decisions
    .filter(({ player }) => player === seat)
    .map(({ cards, message, mistake }) =>
      h("li", { class: mistake && "remark" }, h("strong", null, cards.map(keyText).join(" ")), " ", message),
    );
  return [
    h("h3", null, seatName(round, seat)),
    items.length ? h("ul.decisions", null, items) : h("p.quiet", null, t("No decision to review.")),
  ];
}

/** @returns {Sheet} */
export function reviewSheet() {
  const { round } = currentEditor();
  const body = oddsBody(queries.review.ask(new RequestBuilder().round(round)), (review) => [
    round.players.map((_, seat) => playerReview(round, review, seat)),
    [...review.assumptions, ...review.approximations].map(({ message }) => h("p.quiet", null, message)),
    noPromiseNote(),
  ]);
  return { title: t("How was it played?"), body };
}
