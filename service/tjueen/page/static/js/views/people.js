// The list of people in the Evening section, with what each has won or lost, and the sheet for one person.

import { formatAmount, formatTypedAmount, parseAmount } from "../amounts.js";
import { button, h } from "../dom.js";
import { singleTap } from "../double-tap.js";
import { pageData } from "../page-data.js";
import { setRejection } from "../screen.js";
import { currentState } from "../store/store.js";
import { nameKey } from "../table/names.js";
import { editBuyIns, everyone, hasPlayed, hasSeat, personNamed, removePerson, renamePerson } from "../table/people.js";
import { addPerson, dealIn, isSeated, makeDealer, nextSeating, sitOut } from "../table/seating.js";
import { t } from "../words.js";
import { AMOUNT_PROPS, checkedInput, faultNote, labelled, nameInput, netFigure, rejection } from "./fields.js";
import { askUser, closesSheet, opensSheet } from "./sheet.js";

/**
 * Returns a field whose text is added when the user leaves it or taps its button. `add` returns a message if it cannot
 * take the text.
 * @type {(id: string, label: string, verb: string, props: Props, add: (typed: string) => string | void) => VirtualElement}
 */
function addForm(id, label, verb, props, add) {
  const take = (/** @type {string} */ typed) => setRejection(id, typed, nameKey(typed) ? add(typed) : undefined);
  // Pressing Enter, or tapping the button, leaves the field. That is what adds the text.
  const onsubmit = (/** @type {SubmitEvent} */ event) => event.preventDefault();
  const field = checkedInput(id, "", take, rejection(id), { placeholder: label, "aria-label": label, ...props });
  return h("form.adder", { onsubmit }, field, h("button", null, verb), faultNote(id, rejection(id)));
}

/**
 * Renames a person. If somebody else has the new name, the user is asked first.
 * @type {(person: Person, name: string) => void}
 */
function renameOrConfirmMerge(person, name) {
  const other = personNamed(everyone(), name);
  if (!other || other.id === person.id) return nameKey(name) ? renamePerson(person, name) : undefined;
  const facts = { from: person.name, to: other.name };
  const text = t("{to} is here already. Their rounds would be added together.", facts);
  const merge = () => renamePerson(person, name);
  askUser(t("The same person?"), text, [[t("Rename {from} to {to} in every round", facts), merge]], {
    hasDefault: false,
  });
}

/** @param {Person} person */
function buyInFields(person) {
  const buy = (/** @type {string} */ typed) =>
    parseAmount(typed).fault ?? editBuyIns(person, (amounts) => amounts.push(typed));
  const bought = person.buy_ins.map((amount, index) => {
    const remove = singleTap(() => editBuyIns(person, (amounts) => amounts.splice(index, 1)));
    const text = t("Bought in for {amount}", { amount: formatTypedAmount(amount) });
    return h("li.figure", null, text, button("", t("Remove"), remove, { "aria-description": text }));
  });
  return [h("ul.buy-ins", null, bought), addForm("buy-in", t("Amount"), t("Buy in"), AMOUNT_PROPS, buy)];
}

/** @type {(id: string) => () => Sheet | null} */
const personSheet = (id) => () => {
  const person = everyone().find((one) => one.id === id);
  if (!person) return null;
  const seating = nextSeating();
  const isNeeded = isSeated(seating, id) || hasSeat(currentState.table.own.round, id) || hasPlayed(currentState, id);
  /** @type {(label: string, act: (person: Person) => void) => VirtualElement} */
  const choice = (label, act) =>
    button(
      "",
      label,
      closesSheet(() => act(person)),
    );
  const body = [
    labelled(
      "rename",
      t("Name, in every round"),
      nameInput("rename", person.name, (name) => renameOrConfirmMerge(person, name), []),
    ),
    buyInFields(person),
    h(
      "div.row",
      null,
      isSeated(seating, id) ? choice(t("Sit out"), sitOut) : choice(t("Deal in"), dealIn),
      seating.dealer !== id && choice(t("Make dealer"), makeDealer),
      !isNeeded && choice(t("Remove"), removePerson),
    ),
  ];
  return { title: person.name, body };
};

/**
 * Returns a note on a person's seat, unless they simply play. It says so if a change waits for the next round.
 * @param {string} id
 */
function seatNote(id) {
  const [{ round }, next] = [currentState.table.own, nextSeating()];
  if (next.dealer === id) return round.dealer.person === id ? t("deals") : t("deals next round");
  if (!isSeated(next, id)) return hasSeat(round, id) ? t("sits out next round") : t("sits out");
  return !round.players.some(({ person }) => person === id) && t("plays next round");
}

/** @param {import("./evening.js").EveningTally} count */
export function peopleList({ tally, stale }) {
  const rows = everyone().map(({ id, name }) => {
    const balance = tally?.balances.find((one) => nameKey(one.name) === nameKey(name));
    const chips = typeof balance?.chips === "string" && t("has {chips}", { chips: formatAmount(balance.chips) });
    const label = [
      h("bdi", null, name),
      h("span.quiet", null, ` ${[seatNote(id), chips].filter(Boolean).join(" · ")}`),
    ];
    return h("li.figure", null, button(".person", label, opensSheet(personSheet(id))), netFigure(balance?.net, stale));
  });
  return [
    h("h2", null, t("People")),
    h("ul.balances", null, rows),
    addForm("new-person", t("Name"), t("Add a person"), { maxlength: pageData.limits.name }, addPerson),
  ];
}
