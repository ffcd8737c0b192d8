// The sheet: a dialog that slides over the page, with a question or the details of one thing. `screen.sheet` says what
// it shows.

import { button, h } from "../dom.js";
import { singleTap } from "../double-tap.js";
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

/** Opens or closes the dialog element to match `screen.sheet`. Call it after each draw. */
export function syncSheet() {
  const dialog = document.querySelector("dialog");
  if (!screen.sheet) dialog?.close();
  else if (!dialog?.open) dialog?.showModal();
}

/**
 * Returns a click handler that opens a sheet. A second tap is ignored, as it would hit the sheet or close it.
 * @type {(sheet: () => Sheet | null) => (event: MouseEvent) => void}
 */
export const opensSheet = (sheet) => singleTap(() => updateScreen({ sheet, rejected: {} }));

/**
 * Returns a click handler that closes the sheet and then runs `act`.
 * @type {(act: () => void) => (event: MouseEvent) => void}
 */
export const closesSheet = (act) =>
  singleTap(() => {
    closeSheet();
    act();
  });

/**
 * Asks a question in a sheet, with a button for each choice and one to cancel. The first choice is highlighted, if it
 * is the default.
 * @type {(title: string, text: string, choices: Choice[], options?: {hasDefault: boolean}) => void}
 */
export function askUser(title, text, choices, { hasDefault } = { hasDefault: true }) {
  const buttons = choices.map(([label, act], index) =>
    button(index || !hasDefault ? "" : ".primary", label, closesSheet(act)),
  );
  updateScreen({
    sheet: () => ({ title, closeLabel: t("Cancel"), body: [h("p", null, text), h("div.row", null, buttons)] }),
  });
}
