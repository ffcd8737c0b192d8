// Keeps the keyboard focus from being lost, and the hand in turn from being hidden, when the page is redrawn.

import { screen } from "./screen.js";

const CONTROL = "button:enabled, a[href], summary, select";

/** Returns the focused element and its ancestors, innermost first. */
export function focusedAndAncestors() {
  const ancestors = [];
  for (let at = document.activeElement; at && at !== document.body; at = at.parentElement) ancestors.push(at);
  return ancestors;
}

/**
 * Moves the focus to the nearest control if the focused one is gone or disabled. It never picks a text field, because
 * that would raise a phone's keyboard.
 * @param {Element[]} ancestors what `focusedAndAncestors` returned before the redraw
 */
export function keepFocus(ancestors) {
  const focused = document.activeElement;
  if (focused && focused !== document.body && focused.matches(":not(:disabled, dialog:not([open]) *)")) return;
  for (const element of ancestors.filter(({ isConnected }) => isConnected)) {
    const near = element.matches(CONTROL) ? element : element.querySelector(CONTROL);
    if (near instanceof HTMLElement && near.offsetParent) return near.focus({ preventScroll: true });
  }
}

/**
 * Returns the field that the user is typing in, if the event is on a button or a link.
 * @param {MouseEvent} event
 */
function fieldLeftFor({ target }) {
  const field = document.activeElement;
  return field instanceof HTMLInputElement && target instanceof Element && target.closest("button, a") ? field : null;
}

/**
 * Keeps the focus in a field while a button is pressed. Leaving the field redraws the page, which could move the button
 * from under the finger.
 * @param {MouseEvent} event
 */
export function keepTyping(event) {
  if (fieldLeftFor(event)) event.preventDefault();
}

/**
 * Leaves the field just before a button acts, so that what was typed counts. If that raises a question or a fault, the
 * button does nothing.
 * @param {MouseEvent} event
 */
export function finishTyping(event) {
  const field = fieldLeftFor(event);
  if (!field) return;
  const { sheet, rejected } = screen;
  field.blur();
  const fault = screen.rejected[field.id];
  if (screen.sheet === sheet && (!fault || fault === rejected[field.id])) return;
  event.stopPropagation();
  event.preventDefault();
}

let lastScrolledTo = "";

/**
 * Keeps the dock from covering the focused control. It also scrolls to the hand in turn, or to the button for a house
 * rule that explains a ruling, whenever that changes.
 */
export function keepInView() {
  const dock = document.querySelector(".dock");
  const covered = dock && getComputedStyle(dock).position === "sticky" ? dock.clientHeight : 0;
  document.documentElement.style.scrollPaddingBottom = `${covered}px`;
  const notice = covered ? null : document.querySelector(".dock .notice"); // a fixed dock is in view anyway
  const next =
    document.querySelector(".hint .adopt") ?? notice ?? document.querySelector(".hand.in-turn, .lead button");
  const layout = next ? `${next.id} ${next.clientHeight} ${next.querySelectorAll(".card").length} ${covered}` : "";
  const isTyping = document.activeElement?.matches("input");
  if (isTyping) document.activeElement?.scrollIntoView({ block: "nearest" });
  else if (layout !== lastScrolledTo) next?.scrollIntoView({ block: "nearest" });
  lastScrolledTo = layout;
}
