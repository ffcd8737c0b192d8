// Works out which rules are in force, and puts them in a few words for the Round, Evening and Chart sections.

import { formatTypedAmount } from "../amounts.js";
import { pageData } from "../page-data.js";
import { deepEqual } from "../store/equal.js";
import { t } from "../words.js";

/** @param {StatedRules} rules */
export const presetOf = ({ preset }) => pageData.presets.find(({ name }) => name === preset);

/**
 * Returns the values that apply to unstated rules: the chosen preset's, or else the standard ones.
 * @param {StatedRules} rules
 */
export const fallbackRules = (rules) => (presetOf(rules) ?? pageData.presets[0]).rules;

/**
 * Returns whether other rules keep this one from applying, as with the Charlie payout when there is no Charlie.
 * @type {(rule: RuleInfo, inForce: StatedRules) => boolean}
 */
export const isIrrelevant = ({ irrelevant_when }, inForce) =>
  Object.entries(irrelevant_when).some(([other, values]) => values.includes(inForce[other]));

/** @type {(rule: RuleInfo, value: any) => string} */
function ruleText({ kind, title, options }, value) {
  if (kind === "pay_table") {
    const lines = Object.entries(value).map(([line, odds]) => `${pageData.lines[line].toLowerCase()} ${odds}`);
    return `${title}: ${lines.join("; ") || t("none")}`;
  }
  if (kind === "pay_tables") {
    const bets = pageData.side_bets.filter(({ name }) => name in value).map((bet) => bet.title);
    return t("Own odds for {bets}", { bets: bets.join(", ") || t("none") });
  }
  if (kind === "amount") return `${title} ${formatTypedAmount(String(value))}`;
  if (kind === "totals") return `${title}: ${value.join(", ") || t("none")}`;
  return options.find((option) => option.value === value)?.label ?? `${title} ${value}`;
}

/**
 * Returns the preset's title, if there is one, and a phrase for each rule that the user has set.
 * @type {(rules: StatedRules) => string[]}
 */
export function statedRuleTexts(rules) {
  const stated = pageData.rules.filter(({ name }) => name in rules).map((rule) => ruleText(rule, rules[rule.name]));
  const preset = presetOf(rules);
  return preset ? [preset.title, ...stated] : stated;
}

/** @param {StatedRules} rules */
export const rulesInBrief = (rules) =>
  statedRuleTexts(rules).join(" · ") || t("none agreed, so the standard ones apply");

const ON_EVERY_CHART = [
  ...pageData.common,
  "dealer_peeks",
  "double_on",
  "double_after_split",
  "max_hands",
  "surrender",
];

/**
 * Returns the rules to print above a chart, so that a reader can tell whether it fits a table. They are the main
 * rules, and any other that affects the odds and is not standard.
 * @param {StatedRules} inForce
 */
export function chartRuleTexts(inForce) {
  const standard = fallbackRules({});
  const isWorthNaming = (/** @type {string} */ name) =>
    ON_EVERY_CHART.includes(name) || !deepEqual(inForce[name], standard[name]);
  return pageData.rules
    .filter((rule) => rule.affects_odds && !isIrrelevant(rule, inForce) && isWorthNaming(rule.name))
    .map((rule) => ruleText(rule, inForce[rule.name]));
}
