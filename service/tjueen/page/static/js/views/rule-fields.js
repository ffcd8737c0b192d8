// The control for each kind of rule in the Rules section. A rule that the user has not touched stays unstated, so that
// the referee can say when it had to assume it.

import { formatAmount, normalizeOdds } from "../amounts.js";
import { h } from "../dom.js";
import { pageData } from "../page-data.js";
import { post } from "../referee/api.js";
import { RequestBuilder } from "../referee/requests.js";
import { notify, screen, updateScreen } from "../screen.js";
import { deepEqual } from "../store/equal.js";
import { currentEditor, editRules } from "../table/editor.js";
import { t, withFieldLabels } from "../words.js";
import { AMOUNT_PROPS, checkedInput, dropdown, faultNote, labelled, rejection, toggleButton } from "./fields.js";
import { percent } from "./house-edge.js";
import { fallbackRules } from "./rule-summary.js";

/**
 * @typedef {object} Field
 * @property {RuleInfo} rule
 * @property {string} id
 * @property {any} stated the value that the user has set, if any
 * @property {any} fallback the value that applies otherwise
 * @property {boolean} preset the fallback comes from a preset
 * @property {(value: unknown) => void} set sets the rule, or leaves it unstated if given undefined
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

/**
 * Returns what is wrong with some rules, as the page and then the referee see it, or undefined if it cannot be asked.
 * @param {StatedRules} stated
 */
async function faultsIn(stated) {
  const builder = new RequestBuilder();
  const rules = builder.rules(stated);
  const { failure, problem } = await post("/evaluate", { rules });
  return failure ? undefined : [...builder.faults, ...(problem?.errors ?? [])];
}

/**
 * Sets a rule from a typed text, but only if that brings no new fault. `valueIn` gives its value among some rules.
 * @type {(field: Field, id: string, typed: string, valueIn: (rules: StatedRules) => unknown) => Promise<void>}
 */
async function setIfSound({ rule: { name, title } }, id, typed, valueIn) {
  const edit = (/** @type {StatedRules} */ rules) => withMember(rules, name, valueIn(rules));
  const { rules } = currentEditor().round;
  // An older page may have stored a faulty rule, and that must not keep another from being set.
  const [before, after] = typed ? await Promise.all([faultsIn(rules), faultsIn(edit(rules))]) : [[], []];
  const isNew = (/** @type {Fault} */ { pointer }) =>
    `rule${pointer.slice(6)}`.replaceAll("/", "-") === id || !before?.some((one) => one.pointer === pointer);
  const message = after ? after.find(isNew)?.message : t("The referee cannot be reached.");
  if (!message) {
    if (screen.rejectedInput?.id === id) updateScreen({ rejectedInput: null });
    editRules(title, edit);
    return;
  }
  const fault = `${t("“{typed}” is not saved.", { typed })} ${withFieldLabels(message)}`;
  if (document.getElementById(id)) updateScreen({ rejectedInput: { id, typed, fault } });
  else notify({ bad: true, text: `${title}: ${fault}` });
}

/** @param {Field} field */
function textControl(field) {
  const { rule, id, stated, fallback, messages } = field;
  const [isAmount, usual] = [rule.kind === "amount", String(fallback ?? "")];
  const props = isAmount
    ? { ...AMOUNT_PROPS, placeholder: formatAmount(usual) }
    : { ...ODDS_PROPS, placeholder: usual };
  const onLeave = (/** @type {string} */ typed) =>
    setIfSound(field, id, typed, () => (isAmount ? typed : normalizeOdds(typed)) || undefined);
  return checkedInput(id, stated ?? "", onLeave, [...rejection(id), ...messages()], props);
}

/**
 * Returns a field for the odds of each line of a pay table. `path` is the pay table's place within the rule, and
 * `withLine` gives the rule's value once a line has new odds.
 * @type {(field: Field, path: string, lines: string[], pays: Props, withLine: (rules: StatedRules, line: string, odds?: string) => unknown) => Content}
 */
const payLineFields = (field, path, lines, pays, withLine) =>
  lines.map((line) => {
    const id = `${field.id}${path}/${line}`.replaceAll("/", "-");
    const messages = [...rejection(id), ...field.messages(`${path}/${line}`)];
    const onLeave = (/** @type {string} */ typed) =>
      setIfSound(field, id, typed, (rules) => withLine(rules, line, normalizeOdds(typed) || undefined));
    const input = checkedInput(id, pays[line] ?? "", onLeave, messages, { ...ODDS_PROPS, placeholder: t("none") });
    return labelled(id, pageData.lines[line], input, messages);
  });

/**
 * Returns the value, or undefined if it is the one that applies anyway. The rule is then left unstated.
 * @type {(value: Props, usual: Props) => Props | undefined}
 */
const unlessUsual = (value, usual) => (deepEqual(value, usual) ? undefined : value);

/** @param {Field} field */
const bonusesControl = (field) =>
  payLineFields(field, "", pageData.bonuses, field.stated ?? field.fallback, ({ bonuses }, line, odds) =>
    unlessUsual(withMember(bonuses ?? field.fallback, line, odds), field.fallback),
  );

/**
 * Returns each side bet's pay table, with its house edge.
 * @param {Field} field
 */
function payTablesControl(field) {
  return pageData.side_bets.map(({ name, title, lines, pays }) => {
    const edge = field.odds?.side_bets.find((bet) => bet.name === name)?.house_edge_percent;
    const inputs = payLineFields(
      field,
      `/${name}`,
      lines,
      (field.stated ?? field.fallback)[name] ?? pays,
      (rules, line, odds) => {
        const tables = rules.pay_tables ?? field.fallback;
        const table = unlessUsual(withMember(tables[name] ?? pays, line, odds), pays);
        return unlessUsual(withMember(tables, name, table), field.fallback);
      },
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
    set: (value) => editRules(title, (all) => withMember(all, name, value)),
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
    faultNote(id, [...rejection(id), ...field.messages()]),
    h("p.quiet", { id: `${id}-about` }, withFieldLabels(description)),
  );
}
