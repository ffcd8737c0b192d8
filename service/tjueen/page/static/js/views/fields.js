// The controls that several sections share. A field takes the messages of its faults, and shows them.

import { formatNet, gainOrLoss } from "../amounts.js";
import { button, h } from "../dom.js";
import { pageData } from "../page-data.js";
import { screen } from "../screen.js";
import { lastStep, takeBack } from "../store/store.js";
import { faultText, t } from "../words.js";

/**
 * Returns the messages of the faults at these pointers. A pointer that ends in a slash also matches all below it.
 * @type {(faults: Fault[], ...pointers: string[]) => string[]}
 */
export function messagesAt(faults, ...pointers) {
  const here = (/** @type {Fault} */ { pointer }) =>
    pointers.some((at) => (at.endsWith("/") ? `${pointer}/`.startsWith(at) : pointer === at));
  return [...new Set(faults.filter(here).map(faultText))];
}

/** @type {(id: string, messages: string[]) => Child} */
export const faultNote = (id, messages) =>
  messages.length > 0 && h("p.fault", { id: `${id}-fault`, role: "alert", tabindex: -1 }, messages.join(" "));

/** @typedef {{target: HTMLInputElement, key: string}} Typing */

/**
 * Puts away a touch screen's keyboard when Enter is pressed.
 * @param {Typing} event
 */
function closeOnEnter({ key, target }) {
  if (key === "Enter" && matchMedia("(pointer: coarse)").matches) target.blur();
}

/** @type {(id: string, messages: string[], props: Props) => VirtualElement} */
const input = (id, messages, props) =>
  h("input", {
    id,
    type: "text",
    autocomplete: "off",
    enterkeyhint: "done",
    onkeydown: closeOnEnter,
    "aria-invalid": messages.length > 0,
    "aria-describedby": messages.length ? `${id}-fault` : null,
    ...props,
  });

/**
 * Returns a text field that reports every keystroke.
 * @type {(id: string, value: string, onType: (text: string) => void, messages: string[], props?: Props) => VirtualElement}
 */
export const textInput = (id, value, onType, messages, props) =>
  input(id, messages, { value, oninput: (/** @type {Typing} */ { target }) => onType(target.value), ...props });

/**
 * Returns a field that reports a name only when the user leaves it, because half a name may be somebody else's.
 * @type {(id: string, name: string, onName: (name: string) => void, messages: string[], props?: Props) => VirtualElement}
 */
export function nameInput(id, name, onName, messages, props) {
  const onchange = (/** @type {Typing} */ { target }) => {
    const typed = target.value.trim();
    // The user may be asked and say no, so the old name stays until the state has the new one.
    target.value = name;
    if (typed !== name) onName(typed);
  };
  return input(id, messages, { initial: name, maxlength: pageData.limits.name, onchange, ...props });
}

/**
 * Returns the fault of the text in this field, if that text was not taken.
 * @param {string} id
 */
export const rejection = (id) => (screen.rejected[id] ? [screen.rejected[id].fault] : []);

/**
 * Returns a field that reports its text when the user leaves it. A text that is not taken stays in it.
 * @type {(id: string, value: string, onLeave: (text: string) => void, messages: string[], props?: Props) => VirtualElement}
 */
export function checkedInput(id, value, onLeave, messages, props) {
  const initial = screen.rejected[id]?.typed ?? value;
  const onchange = (/** @type {Typing} */ { target }) => {
    const typed = target.value.trim();
    target.value = initial; // until the state has the new text, since the user may be asked and say no
    onLeave(typed);
  };
  return input(id, messages, { initial, onchange, ...props });
}

export const AMOUNT_PROPS = { inputmode: "decimal", maxlength: 24 };

/** @type {(id: string, label: string, control: VirtualElement, messages?: string[]) => VirtualElement} */
export const labelled = (id, label, control, messages = []) =>
  h("div.field", null, h("label", { for: id }, label), control, faultNote(id, messages));

/** @type {(id: string, label: string, value: string, onType: (text: string) => void, messages: string[]) => VirtualElement} */
export const amountField = (id, label, value, onType, messages) =>
  labelled(id, label, textInput(id, value, onType, messages, AMOUNT_PROPS), messages);

/**
 * Returns a dropdown list. A `select` cannot wrap long text, so it lies invisibly over a copy of the text that can.
 * @type {<V>(id: string, options: [V, string][], chosen: V, onPick: (value: V) => void, props?: Props) => VirtualElement}
 */
export function dropdown(id, options, chosen, onPick, props) {
  const [value, label] = options.find(([one]) => one === chosen) ?? options[0];
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => onPick(options[target.selectedIndex][0]);
  const list = options.map(([one, text]) => h("option", { value: String(one) }, text));
  return h(
    "div.picker",
    null,
    h("span", { "aria-hidden": true }, label),
    h("select", { id, value: String(value), onchange, ...props }, list),
  );
}

/** @type {(label: Content, on: boolean, flip: () => void, props?: Props) => VirtualElement} */
export const toggleButton = (label, on, flip, props) => button("", label, flip, { "aria-pressed": on, ...props });

/**
 * Returns the Undo or Redo key, which says what it would do. `confirm` may ask the user before it acts.
 * @type {(scope: string, way?: "undo" | "redo", confirm?: (act: () => void) => void) => VirtualElement}
 */
export function undoKey(scope, way = "undo", confirm) {
  const step = lastStep(way, scope);
  const label = [way === "undo" ? t("Undo") : t("Redo"), h("small", null, step?.label)];
  const act = () => takeBack(way, scope);
  return button(`.named.${way}`, label, confirm ? () => confirm(act) : act, {
    disabled: !step,
    title: step?.label,
  });
}

/** @type {(scope: string, confirm?: (act: () => void) => void) => Child} */
export const redoKey = (scope, confirm) => lastStep("redo", scope) && undoKey(scope, "redo", confirm);

/**
 * Shows an amount won or lost, or nothing if it is not known yet.
 * @type {(net: string | undefined, stale?: boolean) => Child}
 */
export const netFigure = (net, stale = false) =>
  net !== undefined && h("strong.net", { class: gainOrLoss(net), "aria-busy": stale }, formatNet(net));
