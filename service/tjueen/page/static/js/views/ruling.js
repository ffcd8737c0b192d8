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

/**
 * Returns those of the parts, which are the ruling's list at `pointer`, that its summary does not tell.
 * @type {<Part>(ruling: Api["Ruling"], pointer: string, parts: Part[]) => Part[]}
 */
const untold = ({ told }, pointer, parts) => parts.filter((_, index) => !told.includes(`${pointer}/${index}`));

/** @type {(ruling: Api["Ruling"], player: Api["SettledPlayer"], seat: number) => string[]} */
function remainingReasons(ruling, { hands, insurance, side_bets }, seat) {
  const at = `/settlement/players/${seat}`;
  const insured = insurance && !ruling.told.includes(`${at}/insurance`) ? [insurance] : [];
  const wagers = [...untold(ruling, `${at}/hands`, hands), ...insured, ...untold(ruling, `${at}/side_bets`, side_bets)];
  return wagers.map(({ message }) => message);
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
 * Shows a house rule that would change the result, with a button that adopts it. If the summary has told the rule, the
 * button is enough.
 * @type {(ruling: Api["Ruling"], whatIf: Api["WhatIf"], stale: boolean) => VirtualElement}
 */
function whatIfItem(ruling, whatIf, stale) {
  const { rules, message, explains } = whatIf;
  const isNews = untoldRules(ruling).includes(whatIf);
  const adopt = () => {
    adoptRules(rules);
    reveal("#ruling");
    scrollTo(0, 0);
  };
  return h(
    "li.what-if",
    { class: explains && "explains" },
    isNews && h("p", null, message),
    button("", t("We play that"), singleTap(adopt), { "aria-description": message, disabled: stale }),
  );
}

/** @param {Api["Ruling"]} ruling */
const untoldRules = (ruling) => [
  ...untold(ruling, "/rare_what_if", ruling.rare_what_if),
  ...untold(ruling, "/what_if", ruling.what_if),
];

/**
 * Returns the house rule to offer right under the verdict: the first that would explain the round.
 * @param {Api["Ruling"]} ruling
 */
const leadingWhatIf = ({ what_if, rare_what_if }) => [...what_if, ...rare_what_if].find(({ explains }) => explains);

/**
 * Shows what the summary has left out, with the other house rules folded away.
 * @type {(ruling: Api["Ruling"], stale: boolean) => Content}
 */
function rulingDetails(ruling, stale) {
  const findings = untold(ruling, "/findings", ruling.findings).map(({ message, remedy }) => `${message} ${remedy}`);
  const assumed = untold(ruling, "/assumptions", ruling.assumptions).map(({ message }) => message);
  const notes = [...findings, ...assumed].map((note) => h("li", null, withFieldLabels(note)));
  const others = untoldRules(ruling).filter((one) => one !== leadingWhatIf(ruling));
  const items = others.map((one) => whatIfItem(ruling, one, stale));
  return [
    h("ul.notes", null, notes),
    items.length > 0 && h("details", null, h("summary", null, t("Other house rules")), h("ul", null, items)),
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
      h("h2", { id: "verdict", class: answer && "unseen" }, answer ? VERDICTS[answer.verdict] : t("Ruling")),
      summary ?? h("p", null, noRulingText(shown)),
    ),
    lead && h("ul.lead", null, whatIfItem(answer, lead, stale)),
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
