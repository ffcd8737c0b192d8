// The Chart section: the strategy chart for the current rules. Each cell has a letter, so it can be read without
// colour.

import { button, h } from "../dom.js";
import { currentEditor } from "../table/editor.js";
import { ACTIONS, t } from "../words.js";
import { noPromiseNote } from "./advice.js";
import { faultNote, messagesAt } from "./fields.js";
import { houseEdge, oddsFor } from "./house-edge.js";
import { chartRuleTexts, presetOf } from "./rule-summary.js";

/** @typedef {[label: string, cells: Record<string, string[]>]} Row */

/** @type {Record<string, string>} */
const LETTERS = { hit: t("H"), stand: t("S"), double: t("D"), split: t("P"), surrender: t("R") };

/**
 * Shows the best play as a capital letter, and the plays to use if it is not allowed as small ones.
 * @param {string[]} plays
 */
function chartCell([first, ...otherwise]) {
  const label = [first, ...otherwise].map((action) => ACTIONS[action]).join(t(", otherwise "));
  const fallback = otherwise.map((action) => LETTERS[action].toLowerCase()).join("");
  return h(
    "td",
    { class: first, title: label },
    h("span", { "aria-hidden": true }, LETTERS[first], h("small", null, fallback)),
    h("span.unseen", null, label),
  );
}

/** @type {(name: string, caption: string, rows: Row[]) => Child} */
function chartGrid(name, caption, rows) {
  if (!rows.length) return null;
  const upcards = Object.keys(rows[0][1]);
  const top = h(
    "tr",
    null,
    h("td"),
    upcards.map((upcard) => h("th", { scope: "col" }, upcard)),
  );
  const lines = rows.map(([label, cells]) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, label),
      upcards.map((upcard) => chartCell(cells[upcard])),
    ),
  );
  return h("table.chart", { class: name }, h("caption", null, caption), h("thead", null, top), h("tbody", null, lines));
}

/**
 * Returns the rows of a special chart whose best play differs from the main chart's. Plays that the special chart
 * never has, such as a double on four cards, are skipped in the comparison.
 * @type {(special: Api["TotalsChart"], main: Api["Chart"]) => Row[]}
 */
function exceptionRows(special, main) {
  const offered = new Set([special.hard, special.soft].flatMap(Object.values).flatMap(Object.values).flat());
  const firstOffered = (/** @type {string[]} */ plays = []) => plays.find((play) => offered.has(play));
  /** @type {(cells: Row[1], mainCells?: Row[1]) => boolean} */
  const differs = (cells, mainCells) =>
    Object.entries(cells).some(([upcard, [best]]) => best !== firstOffered(mainCells?.[upcard]));
  /** @type {(kind: "hard" | "soft", label: (total: string) => string) => Row[]} */
  const rows = (kind, label) =>
    Object.entries(special[kind])
      .filter(([total, cells]) => differs(cells, main[kind][total]))
      .map(([total, cells]) => [label(total), cells]);
  return [...rows("hard", (total) => total), ...rows("soft", (total) => t("Soft {total}", { total }))];
}

/** @param {Api["Chart"]} chart */
const chartGrids = (chart) => [
  chartGrid("hard", t("Hard hands"), Object.entries(chart.hard)),
  chartGrid("soft", t("Soft hands"), Object.entries(chart.soft)),
  chartGrid(
    "pairs",
    t("Pairs"),
    Object.entries(chart.pairs).map(([card, cells]) => [`${card}·${card}`, cells]),
  ),
  Object.entries(chart.by_cards ?? {}).map(([count, special]) =>
    chartGrid("special", t("Exceptions with {count} cards", { count }), exceptionRows(special, chart)),
  ),
  chart.free_hands && chartGrid("special", t("Exceptions on a free hand"), exceptionRows(chart.free_hands, chart)),
];

/** @type {(answer: Api["Analysis"], title: string | undefined) => Content} */
function strategyBody({ rules, chart, approximations }, title) {
  const legend = Object.entries(LETTERS).map(([play, letter]) =>
    h("li", null, h("b", { class: play }, letter), ACTIONS[play]),
  );
  const instructions = t(
    "Find your hand on the left and the dealer's upcard on top. If that play is not allowed, follow the small letter.",
  );
  return [
    h("ul.legend", null, legend),
    h("p.quiet", null, instructions),
    h("div.charts", null, chartGrids(chart)),
    h("p.quiet", null, t("Rules: {rules}", { rules: [title, ...chartRuleTexts(rules)].filter(Boolean).join(" · ") })),
    approximations.map(({ message }) => h("p.quiet", null, message)),
    noPromiseNote(),
    h(
      "div.row",
      null,
      button("", t("Print"), () => print()),
    ),
  ];
}

/** @returns {View} */
export function chartView() {
  const { rules } = currentEditor().round;
  const odds = oddsFor(rules);
  const content = h(
    "section.panel.strategy",
    null,
    h("h2", null, t("Strategy chart")),
    houseEdge(odds),
    faultNote("rules", messagesAt(odds.faults, "/")),
    odds.answer && !odds.stale && h("div", null, strategyBody(odds.answer, presetOf(rules)?.title)),
  );
  return { content };
}
