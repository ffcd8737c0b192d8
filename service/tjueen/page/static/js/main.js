// What starts the page, and draws it.

import { h, patch } from "./dom.js";
import { finishTyping, focusedAndAncestors, keepFocus, keepInView, swallowSecondTap } from "./focus.js";
import { retryNow } from "./referee/api.js";
import { placeWaitingTap } from "./referee/waiting-taps.js";
import { followAddress, route } from "./route.js";
import { setDraw } from "./screen.js";
import { refreshFromStorage } from "./store/store.js";
import { header, SECTIONS } from "./views/header.js";
import { handleKeyboard } from "./views/keypad.js";
import { dockNotices, topNotices } from "./views/notices.js";
import { sheetDialog, syncSheet } from "./views/sheet.js";

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
let isActiveTab = true;
let painting = false;

function paint() {
  const { content, keys } = (SECTIONS.get(route.view) ?? [...SECTIONS.values()][0]).view();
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
  // A field that is drawn away reports its change in the middle of the drawing.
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
  // Where the browser has no room, the next try waits for the next touch.
  queueMicrotask(() => placeWaitingTap(isActiveTab) === "refused" && (isActiveTab = false));
}

/** @param {boolean} isActive */
function reloadState(isActive) {
  isActiveTab = isActive;
  refreshFromStorage();
}

addEventListener("click", swallowSecondTap, true);
addEventListener("click", finishTyping, true);
for (const touch of ["click", "keydown", "input"]) addEventListener(touch, () => (isActiveTab = true), true);
addEventListener("keydown", handleKeyboard);
addEventListener("storage", () => reloadState(false));
addEventListener("focus", () => reloadState(true));
addEventListener("pageshow", ({ persisted }) => persisted && reloadState(true));
addEventListener("online", retryNow);
addEventListener("hashchange", followAddress);
setDraw(draw);
followAddress();
