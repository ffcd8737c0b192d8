// The page's entry point. It listens for the browser's events, and redraws the whole page after every change.

import { h, patch } from "./dom.js";
import { swallowSecondTap } from "./double-tap.js";
import { finishTyping, focusedAndAncestors, keepFocus, keepInView, keepTyping } from "./focus.js";
import { retryNow } from "./referee/api.js";
import { noteWhereUserIs, placeWaitingTap } from "./referee/waiting-taps.js";
import { followAddress, route } from "./route.js";
import { setDraw } from "./screen.js";
import { refreshFromStorage } from "./store/store.js";
import { header, SECTIONS } from "./views/header.js";
import { handleKeyboard } from "./views/keypad.js";
import { dockNotices, topNotices } from "./views/notices.js";
import { sheetDialog, syncSheet } from "./views/sheet.js";
import { t } from "./words.js";

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
let painting = false;

/**
 * Returns what the current section shows. If it fails, it says so, and the other sections can still be reached.
 * @returns {View}
 */
function currentView() {
  try {
    return (SECTIONS.get(route.view) ?? [...SECTIONS.values()][0]).view();
  } catch (error) {
    reportError(error);
    const text = t("This screen could not be drawn, because of a fault in the page. Nothing that you entered is lost.");
    return { content: h("p.notice.bad", { role: "alert" }, text) };
  }
}

function paint() {
  const { content, keys } = currentView();
  patch(page, [
    header(),
    h(
      "main",
      null,
      topNotices(),
      h("div.section", { id: `view-${route.view}` }, content),
      h("div.dock", null, dockNotices(), keys),
    ),
    sheetDialog(),
  ]);
}

function draw() {
  // Removing a field fires its change event in the middle of painting, and that may ask for another draw.
  if (painting) return queueMicrotask(draw);
  const focused = focusedAndAncestors();
  painting = true;
  try {
    paint();
  } finally {
    painting = false;
  }
  syncSheet();
  keepFocus(focused);
  keepInView();
  queueMicrotask(placeWaitingTap);
}

/** @param {boolean} isTouched */
function reloadState(isTouched) {
  noteWhereUserIs(isTouched);
  refreshFromStorage();
}

addEventListener("mousedown", keepTyping, true);
addEventListener("click", swallowSecondTap, true);
addEventListener("click", finishTyping, true);
for (const type of ["click", "keydown", "input"]) addEventListener(type, () => noteWhereUserIs(true), true);
addEventListener("keydown", handleKeyboard);
addEventListener("storage", () => reloadState(false));
addEventListener("focus", () => reloadState(true));
addEventListener("pageshow", ({ persisted }) => persisted && reloadState(true));
addEventListener("online", retryNow);
addEventListener("hashchange", followAddress);
setDraw(draw);
followAddress();
