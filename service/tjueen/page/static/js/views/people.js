// The list of people in the Evening section, with what each has won or lost, and the sheet for one person.

import { formatAmount, formatTypedAmount, parseAmount } from "../amounts.js";
import { button, h } from "../dom.js";
import { singleTap } from "../double-tap.js";
import { pageData } from "../page-data.js";
import { screen, updateScreen } from "../screen.js";
import { currentState } from "../store/store.js";
import {
  addPerson,
  dealIn,
  editBuyIns,
  everyone,
  hasSeat,
  makeDealer,
  removePerson,
  renamePerson,
  sitOut,
} from "../table/people.js";
import { t } from "../words.js";
import { AMOUNT_PROPS, faultNote, labelled, nameInput, netFigure } from "./fields.js";
import { askUser, closesSheet, opensSheet } from "./sheet.js";

/**
 * Returns a field with a button that adds its text. `add` returns a message if it cannot take the text.
 * @type {(id: string, label: string, verb: string, props: Props, add: (typed: string) => string | void) => VirtualElement}
 */
function addForm(id, label, verb, props, add) {
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const field = /** @type {HTMLInputElement} */ (document.getElementById(id));
    const fault = field.value.trim() ? (add(field.value.trim()) ?? "") : "";
    if (!fault) field.value = "";
    updateScreen({ rejectedInput: fault ? { id, fault } : null });
  };
  const field = h("input", {
    id,
    type: "text",
    autocomplete: "off",
    placeholder: label,
    "aria-label": label,
    ...props,
  });
  const messages = screen.rejectedInput?.id === id ? [screen.rejectedInput.fault] : [];
  return h("form.adder", { onsubmit }, field, h("button", null, verb), faultNote(id, messages));
}

/**
 * Renames a person. If somebody already has the new name, the user is asked first.
 * @type {(from: string, to: string) => void}
 */
function renameOrConfirmMerge(from, to) {
  const apply = () => renamePerson(from, to);
  if (everyone().some(({ name }) => name === to)) {
    const text = t("{to} is here already. Their rounds would be added together.", { to });
    askUser(t("The same person?"), text, [[t("Rename {from} to {to} in every round", { from, to }), apply]]);
  } else if (to) {
    apply();
    updateScreen({ sheet: personSheet(to) });
  }
}

/** @param {Person} person */
function buyInFields({ name, buy_ins }) {
  const buy = (/** @type {string} */ typed) =>
    parseAmount(typed).fault ?? editBuyIns(name, (amounts) => amounts.push(typed));
  const bought = buy_ins.map((amount, index) => {
    const remove = singleTap(() => editBuyIns(name, (amounts) => amounts.splice(index, 1)));
    const text = t("Bought in for {amount}", { amount: formatTypedAmount(amount) });
    return h("li.figure", null, text, button("", t("Remove"), remove, { "aria-description": text }));
  });
  return [h("ul.buy-ins", null, bought), addForm("buy-in", t("Amount"), t("Buy in"), AMOUNT_PROPS, buy)];
}

/** @type {(name: string) => () => Sheet | null} */
const personSheet = (name) => () => {
  const person = everyone().find((one) => one.name === name);
  if (!person) return null;
  const { round } = currentState.table.own;
  const seated = hasSeat(round, name);
  const played = person.buy_ins.length || currentState.evening.rounds.some((one) => hasSeat(one, name));
  /** @type {(label: string, act: (name: string) => void) => VirtualElement} */
  const choice = (label, act) =>
    button(
      "",
      label,
      closesSheet(() => act(name)),
    );
  const body = [
    labelled(
      "rename",
      t("Name, in every round"),
      nameInput("rename", name, (to) => renameOrConfirmMerge(name, to), []),
    ),
    buyInFields(person),
    h(
      "div.row",
      null,
      seated ? choice(t("Sit out"), sitOut) : choice(t("Deal in"), dealIn),
      round.dealer.name !== name && choice(t("Make dealer"), makeDealer),
      !seated && !played && choice(t("Remove"), removePerson),
    ),
  ];
  return { title: name, body };
};

/** @param {import("./evening.js").EveningTally} count */
export function peopleList({ tally, stale }) {
  const { round } = currentState.table.own;
  const balances = tally?.balances ?? [];
  const people = everyone();
  const rows = people.map(({ name }) => {
    // If the referee counts two spellings as one person, only the first of them shows the balance.
    const balance = balances.find(({ spellings }) => people.find((one) => spellings.includes(one.name))?.name === name);
    const notes = [
      round.dealer.name === name ? t("deals") : !hasSeat(round, name) && t("sits out"),
      typeof balance?.chips === "string" && t("has {chips}", { chips: formatAmount(balance.chips) }),
    ];
    const label = [h("bdi", null, name), h("span.quiet", null, ` ${notes.filter(Boolean).join(" · ")}`)];
    return h(
      "li.figure",
      null,
      button(".person", label, opensSheet(personSheet(name))),
      netFigure(balance?.net, stale),
    );
  });
  return [
    h("h2", null, t("People")),
    h("ul.balances", null, rows),
    addForm("new-person", t("Name"), t("Add a person"), { maxlength: pageData.limits.name }, addPerson),
  ];
}
