// The control for each kind of rule in the Rules section. A rule that the user has not touched stays unstated, so that
// the referee can say when it had to assume it.

import { formatAmount, normalizeOdds, parseAmount } from "../amounts.js";
import { h } from "../dom.js";
import { pageData } from "../page-data.js";
import { setRejection } from "../screen.js";
import { deepEqual } from "../store/equal.js";
import { editRules } from "../table/editor.js";
import { t, withFieldLabels } from "../words.js";
import { AMOUNT_PROPS, checkedInput, dropdown, faultNote, labelled, rejection, toggleButton } from "./fields.js";
import { percent } from "./house-edge.js";
import { fallbackRules } from "./rule-summary.js";
import { beforeRulesChange } from "./saving.js";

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
 * The values that a tap sets, with their labels, for the typed rules that most tables have to agree on.
 * @type {Record<string, string[][]>}
 */
const USUAL_VALUES = {
  blackjack_pays: ["3:2", "6:5", "1:1", "2:1"].map((odds) => [odds, odds]),
  chip: [
    ["1", t("Whole chips")],
    ["0.5", t("Half chips")],
  ],
};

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
 * Returns why a typed text is no amount or no odds, or undefined if it is one or is empty.
 * @type {(kind: RuleInfo["kind"], typed: string) => string | undefined}
 */
function typingFault(kind, typed) {
  if (!typed) return undefined;
  if (kind === "amount")
    return parseAmount(typed).fault ?? (/[1-9]/.test(typed) ? undefined : t("Write an amount above 0."));
  return /^[1-9]\d*:[1-9]\d*$/.test(normalizeOdds(typed)) ? undefined : t("Write odds such as 3:2.");
}

/**
 * Returns the handler for a field's text. It sets the rule at once to what `valueOf` makes of a sound text. Whatever
 * only the referee can find wrong with it, such as limits that cross, comes back with the odds.
 * @type {(field: Field, id: string, valueOf: (text?: string) => unknown) => (typed: string) => void}
 */
const setsRule =
  ({ rule: { kind }, set }, id, valueOf) =>
  (typed) => {
    const fault = typingFault(kind, typed);
    setRejection(id, typed, fault && `${t("“{typed}” is not saved.", { typed })} ${fault}`);
    const text = kind === "amount" ? typed : normalizeOdds(typed);
    if (!fault) set(valueOf(text || undefined));
  };

/** @param {Field} field */
function textControl(field) {
  const { rule, id, stated, fallback, messages } = field;
  const [isAmount, usual] = [rule.kind === "amount", String(fallback ?? "")];
  const props = isAmount
    ? { ...AMOUNT_PROPS, placeholder: formatAmount(usual) }
    : { ...ODDS_PROPS, placeholder: usual };
  const onLeave = setsRule(field, id, (text) => text);
  const input = checkedInput(id, stated ?? "", onLeave, [...rejection(id), ...messages()], props);
  const keys = USUAL_VALUES[rule.name]?.map(([value, label]) =>
    toggleButton(label, stated === value, () => onLeave(stated === value ? "" : value)),
  );
  return keys ? h("div.usual", null, h("div.segments", null, keys), input) : input;
}

/**
 * Returns a field for the odds of each line of a pay table. `path` is the pay table's place within the rule, and
 * `withLine` gives the rule's value once a line has new odds.
 * @type {(field: Field, path: string, lines: string[], pays: Props, withLine: (line: string, odds?: string) => unknown) => Content}
 */
const payLineFields = (field, path, lines, pays, withLine) =>
  lines.map((line) => {
    const id = `${field.id}${path}/${line}`.replaceAll("/", "-");
    const messages = [...rejection(id), ...field.messages(`${path}/${line}`)];
    const onLeave = setsRule(field, id, (odds) => withLine(line, odds));
    const input = checkedInput(id, pays[line] ?? "", onLeave, messages, { ...ODDS_PROPS, placeholder: t("none") });
    return labelled(id, pageData.lines[line], input, messages);
  });

/**
 * Returns the value, or undefined if it is the one that applies anyway. The rule is then left unstated.
 * @type {(value: Props, usual: Props) => Props | undefined}
 */
const unlessUsual = (value, usual) => (deepEqual(value, usual) ? undefined : value);

/** @param {Field} field */
function bonusesControl(field) {
  const bonuses = field.stated ?? field.fallback;
  return payLineFields(field, "", pageData.bonuses, bonuses, (line, odds) =>
    unlessUsual(withMember(bonuses, line, odds), field.fallback),
  );
}

/**
 * Returns each side bet's pay table, with its house edge.
 * @param {Field} field
 */
function payTablesControl(field) {
  return pageData.side_bets.map(({ name, title, lines, pays }) => {
    const edge = field.odds?.side_bets.find((bet) => bet.name === name)?.house_edge_percent;
    const tables = field.stated ?? field.fallback;
    const inForce = tables[name] ?? pays;
    const inputs = payLineFields(field, `/${name}`, lines, inForce, (line, odds) => {
      const table = unlessUsual(withMember(inForce, line, odds), pays);
      return unlessUsual(withMember(tables, name, table), field.fallback);
    });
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
    set: (value) => beforeRulesChange(() => editRules(title, (all) => withMember(all, name, value))),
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
