// The Chart section: the strategy chart for the current rules. Each cell has a letter, so it can be read without
// colour.

import { button, h } from "../dom.js";
import { deepEqual } from "../store/equal.js";
import { currentEditor } from "../table/editor.js";
import { ACTIONS, moveName, t } from "../words.js";
import { noPromiseNote } from "./advice.js";
import { faultNote, messagesAt } from "./fields.js";
import { houseEdge, oddsFor } from "./house-edge.js";
import { chartRuleTexts, presetOf } from "./rule-summary.js";

/** @typedef {[label: string, cells: Record<string, string[]>]} Row */

/** @type {Record<string, string>} */
const LETTERS = { hit: t("H"), stand: t("S"), double: t("D"), split: t("P"), surrender: t("R") };

/**
 * Shows the best play as a capital letter, and the plays to use if it is not allowed as small ones.
 * @type {(plays: string[], doubled: boolean) => VirtualElement}
 */
function chartCell([first, ...otherwise], doubled) {
  const label = [first, ...otherwise].map((action) => moveName(action, { doubled })).join(t(", otherwise "));
  const fallback = otherwise.map((action) => LETTERS[action].toLowerCase()).join("");
  return h(
    "td",
    { class: first, title: label },
    h("span", { "aria-hidden": true }, LETTERS[first], h("small", null, fallback)),
    h("span.unseen", null, label),
  );
}

/** @type {(name: string, caption: string, rows: Row[], upcards: string[]) => Child} */
function chartGrid(name, caption, rows, upcards) {
  if (!rows.length) return null;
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
      upcards.map((upcard) => (cells[upcard] ? chartCell(cells[upcard], name === "rescue") : h("td", null, "–"))),
    ),
  );
  return h("table.chart", { class: name }, h("caption", null, caption), h("thead", null, top), h("tbody", null, lines));
}

/**
 * Joins neighbouring totals that have the same cells into one row, such as "12–16".
 * @type {(rows: Row[]) => Row[]}
 */
function joinEqualRows(rows) {
  /** @type {{first: string, last: string, cells: Row[1]}[]} */
  const runs = [];
  for (const [total, cells] of rows) {
    const run = runs.at(-1);
    if (run && Number(run.last) + 1 === Number(total) && deepEqual(run.cells, cells)) run.last = total;
    else runs.push({ first: total, last: total, cells });
  }
  return runs.map(({ first, last, cells }) => [first === last ? first : `${first}–${last}`, cells]);
}

/**
 * Returns the rows of a special chart that differ from the main chart's, once the plays that its hands may never make
 * are left out.
 * @type {(special: Api["TotalsChart"], main: Api["Chart"], allowed: Record<string, boolean | null | undefined>) => Row[]}
 */
function exceptionRows(special, main, allowed) {
  const allowedOf = (/** @type {string[]} */ plays = []) => plays.filter((play) => allowed[play] !== false);
  /** @type {(cells: Row[1], usual?: Row[1]) => boolean} */
  const differ = (cells, usual) =>
    Object.entries(cells).some(([upcard, plays]) => !deepEqual(allowedOf(plays), allowedOf(usual?.[upcard])));
  /** @param {"hard" | "soft"} kind */
  const rows = (kind) =>
    joinEqualRows(Object.entries(special[kind]).filter(([total, cells]) => differ(cells, main[kind][total])));
  return [
    ...rows("hard"),
    ...rows("soft").map(([total, cells]) => /** @type {Row} */ ([t("Soft {total}", { total }), cells])),
  ];
}

/** @param {Api["Analysis"]} analysis */
function chartGrids({ chart: general, rules, dealer }) {
  // Most decisions are on two cards, so the main grids hold for those.
  const twoCards = general.by_cards?.["2"];
  const chart = {
    ...general,
    hard: { ...general.hard, ...twoCards?.hard },
    soft: { ...general.soft, ...twoCards?.soft },
  };
  // A row leaves out the upcards that the shoe cannot deal beside its hand.
  /** @type {(name: string, caption: string, rows: Row[]) => Child} */
  const grid = (name, caption, rows) => chartGrid(name, caption, rows, Object.keys(dealer));
  /** @type {Row[]} */
  const pairs = Object.entries(chart.pairs).map(([card, cells]) => [`${card}·${card}`, cells]);
  const byCards = Object.entries(chart.by_cards ?? {}).map(([count, special], index, all) => {
    const allowed = count === "2" ? {} : { surrender: false, double: rules.double_after_hit };
    const holdsForMore = index === all.length - 1 && rules.charlie_cards !== Number(count) + 1;
    const caption = holdsForMore
      ? t("Exceptions with {count} or more cards", { count })
      : t("Exceptions with {count} cards", { count });
    return grid("special", caption, exceptionRows(special, chart, allowed));
  });
  const allowedIfFree = { surrender: false, double: rules.double_after_split };
  return [
    grid("hard", t("Hard hands"), Object.entries(chart.hard)),
    grid("soft", t("Soft hands"), Object.entries(chart.soft)),
    grid("pairs", t("Pairs"), pairs),
    byCards,
    chart.free_hands &&
      grid("special", t("Exceptions on a free hand"), exceptionRows(chart.free_hands, chart, allowedIfFree)),
    chart.rescue && grid("rescue", t("Rescue after a double"), joinEqualRows(Object.entries(chart.rescue))),
  ];
}

/** @type {(analysis: Api["Analysis"], odds: import("./house-edge.js").Odds) => Content} */
function strategyBody(analysis, odds) {
  const { chart, approximations, rules } = analysis;
  const maySurrender = rules.surrender !== "none" || chart.rescue;
  const letters = Object.entries(LETTERS).filter(([play]) => play !== "surrender" || maySurrender);
  const legend = letters.map(([play, letter]) => {
    const name = play === "surrender" && chart.rescue ? t("Surrender, or rescue a double") : ACTIONS[play];
    return h("li", null, h("b", { class: play }, letter), name);
  });
  const instructions = [
    t(
      "Find your hand on the left and the dealer's upcard on top. If that play is not allowed, follow the small letter.",
    ),
    t("A soft hand counts an ace as 11, as in A·6, which is a soft 17. Any other hand is hard."),
    chart.rescue && t("A rescue gives up a doubled hand: the bet is lost, and the added stake goes back."),
  ];
  const notes = [
    h("p.quiet.rules", null, t("Rules: {rules}", { rules: chartRuleTexts(rules).join(" · ") })),
    houseEdge(odds),
    h("p.quiet", null, instructions.filter(Boolean).join(" ")),
    h("p.quiet", null, approximations.map(({ message }) => message).join(" ")),
    noPromiseNote(),
  ];
  return [
    h("ul.legend", null, legend),
    h("div.charts", { class: (chart.by_cards || chart.free_hands || chart.rescue) && "many" }, chartGrids(analysis)),
    h("details", null, h("summary", null, t("Rules and notes")), notes),
    h("div.on-paper", null, notes), // a browser does not print what is folded away
  ];
}

/** @returns {View} */
export function chartView() {
  const { rules } = currentEditor().round;
  const odds = oddsFor(rules);
  const analysis = odds.stale ? undefined : odds.answer;
  const title = [t("Strategy chart"), presetOf(rules)?.title].filter(Boolean).join(": ");
  const printKey = button("", t("Print"), () => print(), { disabled: !analysis });
  const content = h(
    "section.panel.strategy",
    null,
    h("div.figure", null, h("h2", null, title), printKey),
    faultNote("rules", messagesAt(odds.faults, "/")),
    h("div", null, analysis ? strategyBody(analysis, odds) : houseEdge(odds)),
  );
  return { content };
}
