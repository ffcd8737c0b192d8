// What slides over the page: a question, or the details of one thing.

import { button, h } from "../dom.js";
import { singleTap } from "../focus.js";
import { closeSheet, screen, updateScreen } from "../screen.js";
import { t } from "../words.js";

export function sheetDialog() {
  const shown = screen.sheet?.();
  if (!shown) screen.sheet = null;
  const props = {
    "aria-labelledby": "sheet-title",
    onclose: (/** @type {{target: HTMLDialogElement}} */ { target }) => target.open || closeSheet(),
    onclick: (/** @type {MouseEvent} */ { target, currentTarget }) => target === currentTarget && closeSheet(),
  };
  const top = () => [
    h("h2", { id: "sheet-title", tabindex: -1, autofocus: true }, shown?.title),
    button("", shown?.closeLabel ?? t("Done"), singleTap(closeSheet)),
  ];
  return h("dialog", props, shown && h("div.sheet", null, h("div.sheet-top", null, top()), shown.body));
}

export function syncSheet() {
  const dialog = document.querySelector("dialog");
  if (!screen.sheet) dialog?.close();
  else if (!dialog?.open) dialog?.showModal();
}

/**
 * A second tap would land on the sheet, or beside it and close it.
 * @type {(sheet: () => Sheet | null) => (event: MouseEvent) => void}
 */
export const opensSheet = (sheet) => singleTap(() => updateScreen({ sheet }));

/** @type {(act: () => void) => (event: MouseEvent) => void} */
export const closesSheet = (act) =>
  singleTap(() => {
    closeSheet();
    act();
  });

/**
 * The first choice is the usual one.
 * @type {(title: string, text: string, choices: Choice[]) => void}
 */
export function askUser(title, text, choices) {
  const buttons = choices.map(([label, act], index) => button(index ? "" : ".primary", label, closesSheet(act)));
  updateScreen({
    sheet: () => ({ title, closeLabel: t("Cancel"), body: [h("p", null, text), h("div.row", null, buttons)] }),
  });
}
