// Fields that show their own faults.

import { h } from "../dom.js";
import { inPageWords } from "../words.js";

// The messages of the faults at these pointers. One that ends in a slash takes everything under it.
export function faultsAt(faults, ...pointers) {
  const here = (fault) =>
    pointers.some((at) => (at.endsWith("/") ? `${fault.pointer}/`.startsWith(at) : fault.pointer === at));
  return [...new Set(faults.filter(here).map(({ message }) => inPageWords(message)))];
}

export const faultNote = (id, messages) =>
  messages.length > 0 && h("p.fault", { id: `${id}-fault`, role: "alert" }, messages.join(" "));

export const faultProps = (id, messages) => ({
  "aria-invalid": messages.length > 0,
  "aria-describedby": messages.length ? `${id}-fault` : null,
});

export const textInput = (id, value, onType, messages, props) =>
  h("input", {
    id,
    type: "text",
    value,
    autocomplete: "off",
    oninput: ({ target }) => onType(target.value),
    ...faultProps(id, messages),
    ...props,
  });

export const AMOUNT = { inputmode: "decimal", maxlength: 24, enterkeyhint: "done", onkeydown: closeOnEnter };

function closeOnEnter({ key, target }) {
  if (key === "Enter" && matchMedia("(pointer: coarse)").matches) target.blur();
}

export const amountField = (id, label, value, onType, messages, props) =>
  h(
    "div.field",
    null,
    h("label", { for: id }, label),
    textInput(id, value, onType, messages, { ...AMOUNT, ...props }),
    faultNote(id, messages),
  );
