// The ruling panel in the Round section. It shows who gets what and why, what was irregular or assumed, and which house
// rules would change the result.

import { formatAmount } from "../amounts.js";
import { button, h, reveal } from "../dom.js";
import { singleTap } from "../double-tap.js";
import { notify, screen, updateScreen } from "../screen.js";
import { deepEqual } from "../store/equal.js";
import { linkTo } from "../store/links.js";
import { undo } from "../store/store.js";
import { editRules, undoScope } from "../table/editor.js";
import { faultText, LABELS, seatName, t, withFieldLabels } from "../words.js";
import { netFigure } from "./fields.js";
import { paymentFields } from "./payment.js";
import { reviewSheet } from "./review.js";
import { opensSheet } from "./sheet.js";

/** @type {Record<string, string>} */
export const VERDICTS = {
  unfinished: t("Not finished"),
  depends_on_rules: t("It depends on your rules"),
  money_owed: t("Money is owed"),
  irregular: t("Irregular play"),
  clean: t("All in order"),
};
/** How many other house rules are shown before the rest are folded away. */
const SHOWN_AT_ONCE = 2;

/**
 * Returns the messages about one player, without those that the summary already gives (the ruling's `told`).
 * @type {(ruling: Api["Ruling"], player: Api["SettledPlayer"], seat: number) => string[]}
 */
function remainingReasons({ corrections, told }, player, seat) {
  const at = `/settlement/players/${seat}`;
  /** @type {(pointer: string, parts: {message: string}[]) => {pointer: string, message: string}[]} */
  const listed = (pointer, parts) => parts.map(({ message }, index) => ({ pointer: `${pointer}/${index}`, message }));
  return [
    ...listed(`${at}/hands`, player.hands),
    ...(player.insurance ? [{ pointer: `${at}/insurance`, message: player.insurance.message }] : []),
    ...listed(`${at}/side_bets`, player.side_bets),
    ...listed("/corrections", corrections).filter((_, index) => corrections[index].player === seat),
  ]
    .filter(({ pointer }) => !told.includes(pointer))
    .map(({ message }) => message);
}

/** @type {(shown: ShownRound, seat: number) => VirtualElement} */
function playerResult(shown, seat) {
  const { answer, stale } = shown.ruling;
  const player = answer?.settlement?.players[seat];
  const doubled = shown.position?.players[seat]?.hands.some((hand) => hand.doubled);
  const figures = player && { staked: formatAmount(player.staked), returned: formatAmount(player.returned) };
  const stakes = figures && t("Staked {staked}, and should get {returned} back.", figures);
  return h(
    "li",
    null,
    h("div.figure", null, h("bdi", null, seatName(shown.round, seat)), netFigure(player?.net, stale)),
    h(
      "div",
      { "aria-busy": stale },
      stakes && h("p.quiet", null, doubled ? `${LABELS.doubled}. ${stakes}` : stakes),
      player && remainingReasons(answer, player, seat).map((reason) => h("p", null, reason)),
    ),
    paymentFields(shown, seat),
  );
}

/**
 * Adds to the current round's rules, and offers to change them back.
 * @param {StatedRules} rules
 */
export function adoptRules(rules) {
  const scope = undoScope("rules");
  editRules(t("the new rule"), (stated) => ({ ...stated, ...rules }));
  notify({ text: t("The rules are changed."), action: [t("Change them back"), () => undo(scope)] });
}

/**
 * Shows a house rule that would change the result, with a button that adopts it.
 * @type {(whatIf: Api["WhatIf"], stale: boolean) => VirtualElement}
 */
function whatIfItem({ rules, message, explains }, stale) {
  const adopt = () => {
    adoptRules(rules);
    reveal("#ruling");
    scrollTo(0, 0);
  };
  return h(
    "li.what-if",
    { class: explains && "explains" },
    h("p", null, message),
    button("", t("We play that"), singleTap(adopt), { "aria-description": message, disabled: stale }),
  );
}

/** @type {(title: string, items: VirtualElement[]) => Child} */
const titledList = (title, items) => items.length > 0 && h("div", null, h("h3", null, title), h("ul", null, items));

/**
 * Returns the house rule to offer right under the verdict: the first that would explain the round.
 * @param {Api["Ruling"]} ruling
 */
const leadingWhatIf = ({ what_if, rare_what_if }) => [...what_if, ...rare_what_if].find(({ explains }) => explains);

/** @type {(ruling: Api["Ruling"], stale: boolean) => Content} */
function rulingDetails(ruling, stale) {
  const { verdict, findings, assumptions, what_if, rare_what_if } = ruling;
  const [usual, rare] = [what_if, rare_what_if].map((list) =>
    list.filter((one) => one !== leadingWhatIf(ruling)).map((one) => whatIfItem(one, stale)),
  );
  const assumed = assumptions.filter(({ pointer }) => !pointer.endsWith("/paid_outcome")); // those are by the payment
  const first = verdict === "clean" ? 0 : SHOWN_AT_ONCE;
  const finding = (/** @type {Api["Finding"]} */ { remedy, message }) =>
    h("li", null, h("strong", null, remedy), " ", withFieldLabels(message));
  const more = h("summary", null, first ? t("More house rules") : t("Other house rules"));
  return [
    titledList(t("What went wrong"), findings.map(finding)),
    titledList(
      t("What was assumed"),
      assumed.map(({ message }) => h("li", null, withFieldLabels(message))),
    ),
    titledList(t("Other house rules"), usual.slice(0, first)),
    titledList(t("Rare house rules"), rare),
    usual.length > first && h("details", null, more, h("ul", null, usual.slice(first))),
  ];
}

/**
 * Shows a link to the round, and copies it if the browser allows that.
 * @param {Round} round
 */
async function shareLink(round) {
  const link = { url: await linkTo(round), of: round };
  updateScreen({ link });
  reveal("#link");
  /** @type {HTMLInputElement | null} */ (document.querySelector("#link"))?.select();
  // On plain http there is no clipboard, and a browser may refuse. The user then copies from the selected field.
  await navigator.clipboard?.writeText(link.url).then(
    () => updateScreen({ link: { ...link, copied: true } }),
    () => {},
  );
}

/**
 * Shows the shared link until the round changes.
 * @param {Round} round
 */
function linkField(round) {
  if (!screen.link || !deepEqual(screen.link.of, round)) return null;
  const label = screen.link.copied
    ? t("The link is copied. It holds the round and its rules.")
    : t("Copy this link. It holds the round and its rules.");
  const field = h("input", { id: "link", type: "text", readonly: true, value: screen.link.url });
  return h("div.field.stacked", null, h("label", { for: "link" }, label), field);
}

/** @param {ShownRound} shown */
function noRulingText({ round, faults, ruling }) {
  if (faults.length) return [t("No ruling yet."), ...new Set(faults.map(faultText))].slice(0, 4).join(" ");
  const away = ruling.failure === "offline" || round.waiting.length;
  return away ? t("The ruling comes when the referee can be reached.") : t("Asking the referee…");
}

/** @param {ShownRound} shown */
export function rulingPanel(shown) {
  const { round } = shown;
  const { stale, failure } = shown.ruling;
  // The old ruling stays while a new one is on its way, but not once that request has failed.
  const answer = stale && failure ? undefined : shown.ruling.answer;
  const displayed = { ...shown, ruling: { answer, stale } };
  const lead = answer && leadingWhatIf(answer);
  const canReview = answer?.settlement && answer.findings.every(({ code }) => code === "missed_peek");
  const summary =
    answer && h("p.summary", null, h("strong", null, answer.headline), " ", withFieldLabels(answer.grounds));
  return h(
    "section.panel.ruling",
    { id: "ruling", tabindex: -1, "aria-labelledby": "verdict", class: answer?.verdict },
    h(
      "div.headline",
      { "aria-live": "polite", "aria-busy": stale && Boolean(answer) },
      h("h2", { id: "verdict" }, answer ? VERDICTS[answer.verdict] : t("Ruling")),
      summary ?? h("p", null, noRulingText(shown)),
    ),
    lead && h("ul.lead", null, whatIfItem(lead, stale)),
    h(
      "ul.results",
      null,
      round.players.map((_, seat) => playerResult(displayed, seat)),
    ),
    h("div", { "aria-busy": stale }, answer && rulingDetails(answer, stale)),
    h(
      "div.row",
      null,
      canReview && button("", t("How was it played?"), opensSheet(reviewSheet)),
      button(".share", t("Share a link"), () => shareLink(round), { disabled: round.waiting.length > 0 }),
    ),
    linkField(round),
  );
}
