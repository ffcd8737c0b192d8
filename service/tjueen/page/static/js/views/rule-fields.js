// The control for each kind of rule. A rule that nobody has touched is not stated.

import { h } from "../dom.js";
import { deepEqual } from "../store/equal.js";
import { editRules } from "../table/editor.js";
import { formatNumber, pageData, t, withFieldLabels } from "../words.js";
import { AMOUNT_PROPS, dropdown, faultNote, labelled, textInput, toggleButton } from "./fields.js";
import { percent } from "./house-edge.js";
import { fallbackRules } from "./rule-summary.js";

/**
 * @typedef {object} Field
 * @property {RuleInfo} rule
 * @property {string} id
 * @property {any} stated
 * @property {any} fallback
 * @property {boolean} preset
 * @property {(value: unknown, field?: string) => void} set undefined leaves the rule unstated
 * @property {(path?: string) => string[]} messages
 * @property {Api["Analysis"]} [odds]
 */

const ODDS_PROPS = { maxlength: 12 };

/** @type {(object: Props, name: string, value: unknown) => Props} */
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

/** @param {Field} field */
function totalsControl({ rule: { options }, stated, fallback, set }) {
  const [lost, all] = [stated ?? fallback, options.map(({ value }) => value)];
  const keys = options.map(({ value, label }) =>
    toggleButton(label, lost.includes(value), () => set(all.filter((one) => lost.includes(one) !== (one === value)))),
  );
  /** @type {(label: string, value: unknown[]) => VirtualElement} */
  const whole = (label, value) =>
    toggleButton(label, deepEqual(stated, value), () => set(deepEqual(stated, value) ? undefined : value));
  return h("div.segments", null, whole(t("None"), []), keys, whole(t("All"), all));
}

/** @param {Field} field */
function textControl({ rule: { kind }, id, stated, fallback, set, messages }) {
  const props = { placeholder: formatNumber(fallback ?? ""), ...(kind === "amount" ? AMOUNT_PROPS : ODDS_PROPS) };
  return textInput(id, stated ?? "", (text) => set(text || undefined, id), messages(), props);
}

/** @type {(field: Field, path: string, lines: string[], pays: Props, onChange: (pays: Props, id: string) => void) => Content} */
const payLineFields = (field, path, lines, pays, onChange) =>
  lines.map((line) => {
    const [id, messages] = [`${field.id}${path}/${line}`.replaceAll("/", "-"), field.messages(`${path}/${line}`)];
    const setLine = (/** @type {string} */ text) => onChange(withMember(pays, line, text || undefined), id);
    const input = textInput(id, pays[line] ?? "", setLine, messages, { ...ODDS_PROPS, placeholder: t("none") });
    return labelled(id, pageData.lines[line], input, messages);
  });

/** @param {Field} field */
const bonusesControl = (field) => payLineFields(field, "", pageData.bonuses, field.stated ?? field.fallback, field.set);

/** @param {Field} field */
function payTablesControl(field) {
  const tables = field.stated ?? field.fallback;
  return pageData.side_bets.map(({ name, title, pays }) => {
    const edge = field.odds?.side_bets.find((bet) => bet.name === name)?.house_edge_percent;
    const lines = payLineFields(field, `/${name}`, Object.keys(pays), tables[name] ?? pays, (table, id) =>
      field.set(withMember(tables, name, deepEqual(table, pays) ? undefined : table), id),
    );
    const cost = edge !== undefined && ` · ${t("House edge").toLowerCase()} ${percent(edge)}`;
    return h("details", null, h("summary", null, title, cost), lines);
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

/** @type {(rule: RuleInfo, rules: StatedRules, odds: import("./house-edge.js").Odds) => VirtualElement} */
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
