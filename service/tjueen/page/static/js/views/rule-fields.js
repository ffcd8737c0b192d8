// The control for each kind of rule in the Rules section. A rule that the user has not touched stays unstated, so that
// the referee can say when it had to assume it.

import { formatAmount } from "../amounts.js";
import { h } from "../dom.js";
import { pageData } from "../page-data.js";
import { deepEqual } from "../store/equal.js";
import { editRules } from "../table/editor.js";
import { t, withFieldLabels } from "../words.js";
import { AMOUNT_PROPS, dropdown, faultNote, labelled, textInput, toggleButton } from "./fields.js";
import { percent } from "./house-edge.js";
import { fallbackRules } from "./rule-summary.js";

/**
 * @typedef {object} Field
 * @property {RuleInfo} rule
 * @property {string} id
 * @property {any} stated the value that the user has set, if any
 * @property {any} fallback the value that applies otherwise
 * @property {boolean} preset the fallback comes from a preset
 * @property {(value: unknown, field?: string) => void} set sets the rule, or leaves it unstated if given undefined
 * @property {(path?: string) => string[]} messages returns the faults of the rule, or of a part of it
 * @property {Api["Analysis"]} [odds]
 */

const ODDS_PROPS = { maxlength: 12 };

/**
 * Returns a copy of the object with one member set, or removed if the value is undefined.
 * @type {(object: Props, name: string, value: unknown) => Props}
 */
const withMember = (object, name, value) =>
  Object.fromEntries(Object.entries({ ...object, [name]: value }).filter(([, member]) => member !== undefined));

/** @param {Field} field */
function choiceControl({ rule: { options }, id, stated, fallback, preset, set }) {
  const rule = options.find(({ value }) => value === fallback)?.label ?? "";
  /** @type {[unknown, string][]} */
  const choices = options.map(({ value, label }) => [value, label]);
  choices.unshift([undefined, preset ? t("{rule} (preset)", { rule }) : t("{rule} (assumed)", { rule })]);
  return dropdown(id, choices, stated, (value) => set(value), { "aria-describedby": `${id}-about` });
}

/**
 * Returns a switch for each total, with "None" and "All" at the ends. A second tap on those two unstates the rule.
 * @param {Field} field
 */
function totalsControl({ rule: { options }, stated, fallback, set }) {
  const chosen = stated ?? fallback;
  const all = options.map(({ value }) => value);
  /** @param {unknown} flipped */
  const flip = (flipped) =>
    set(all.filter((total) => (total === flipped ? !chosen.includes(total) : chosen.includes(total))));
  const keys = options.map(({ value, label }) => toggleButton(label, chosen.includes(value), () => flip(value)));
  /** @type {(label: string, totals: unknown[]) => VirtualElement} */
  const shortcut = (label, totals) => {
    const isOn = deepEqual(stated, totals);
    return toggleButton(label, isOn, () => set(isOn ? undefined : totals));
  };
  return h("div.segments", null, shortcut(t("None"), []), keys, shortcut(t("All"), all));
}

/** @param {Field} field */
function textControl({ rule: { kind }, id, stated, fallback, set, messages }) {
  const usual = String(fallback ?? "");
  const props =
    kind === "amount" ? { ...AMOUNT_PROPS, placeholder: formatAmount(usual) } : { ...ODDS_PROPS, placeholder: usual };
  return textInput(id, stated ?? "", (text) => set(text || undefined, id), messages(), props);
}

/**
 * Returns a field for the odds of each line of a pay table. `path` is the pay table's place within the rule.
 * @type {(field: Field, path: string, lines: string[], pays: Props, onChange: (pays: Props, id: string) => void) => Content}
 */
const payLineFields = (field, path, lines, pays, onChange) =>
  lines.map((line) => {
    const id = `${field.id}${path}/${line}`.replaceAll("/", "-");
    const messages = field.messages(`${path}/${line}`);
    const setLine = (/** @type {string} */ text) => onChange(withMember(pays, line, text || undefined), id);
    const input = textInput(id, pays[line] ?? "", setLine, messages, { ...ODDS_PROPS, placeholder: t("none") });
    return labelled(id, pageData.lines[line], input, messages);
  });

/** @param {Field} field */
const bonusesControl = (field) => payLineFields(field, "", pageData.bonuses, field.stated ?? field.fallback, field.set);

/**
 * Returns each side bet's pay table, with its house edge. One that equals the standard is left unstated.
 * @param {Field} field
 */
function payTablesControl(field) {
  const tables = field.stated ?? field.fallback;
  return pageData.side_bets.map(({ name, title, lines, pays }) => {
    const edge = field.odds?.side_bets.find((bet) => bet.name === name)?.house_edge_percent;
    const inputs = payLineFields(field, `/${name}`, lines, tables[name] ?? pays, (table, id) =>
      field.set(withMember(tables, name, deepEqual(table, pays) ? undefined : table), id),
    );
    const cost = edge !== undefined && ` · ${t("House edge").toLowerCase()} ${percent(edge)}`;
    return h("details", null, h("summary", null, title, cost), inputs);
  });
}

const CONTROLS = {
  flag: choiceControl,
  choice: choiceControl,
  whole: choiceControl,
  odds: textControl,
  amount: textControl,
};
const GROUPED_CONTROLS = { totals: totalsControl, pay_table: bonusesControl, pay_tables: payTablesControl };

/**
 * Returns one rule's row: its title, control, faults and description.
 * @type {(rule: RuleInfo, rules: StatedRules, odds: import("./house-edge.js").Odds) => VirtualElement}
 */
export function ruleField(rule, rules, { answer, stale, faults }) {
  const { name, kind, title, description } = rule;
  const id = `rule-${name}`;
  /** @type {Field} */
  const field = {
    rule,
    id,
    stated: rules[name],
    fallback: fallbackRules(rules)[name],
    preset: "preset" in rules,
    set: (value, typedIn) => editRules(title, (all) => withMember(all, name, value), typedIn),
    messages: (path = "") =>
      faults
        .filter(({ pointer }) => pointer === `/rules/${name}${path}`)
        .map(({ message }) => withFieldLabels(message)),
    odds: stale ? undefined : answer,
  };
  const grouped = kind in GROUPED_CONTROLS;
  return h(
    "div.rule",
    {
      id: `${id}-row`,
      class: name in rules && "stated",
      role: grouped && "group",
      "aria-label": grouped ? title : null,
    },
    grouped ? h("span.title", null, title) : h("label.title", { for: id }, title),
    { ...CONTROLS, ...GROUPED_CONTROLS }[kind](field),
    faultNote(id, field.messages()),
    h("p.quiet", { id: `${id}-about` }, withFieldLabels(description)),
  );
}
