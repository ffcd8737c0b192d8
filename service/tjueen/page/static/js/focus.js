// Keeps the keyboard focus from being lost, and the hand in turn from being hidden, when the page is redrawn.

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
 * Leaves the focused field when a button or link is tapped. Safari does not do so by itself, and a typed name counts
 * only once its field is left.
 * @param {MouseEvent} event
 */
export function finishTyping({ target }) {
  const field = document.activeElement;
  if (field instanceof HTMLInputElement && target instanceof Element && target.closest("button, a")) field.blur();
}

let lastScrolledTo = "";

/** Keeps the dock from covering the focused control, and scrolls to the hand in turn whenever that hand changes. */
export function keepInView() {
  const dock = document.querySelector(".dock");
  const covered = dock && getComputedStyle(dock).position === "sticky" ? dock.clientHeight : 0;
  document.documentElement.style.scrollPaddingBottom = `${covered}px`;
  const hand = document.querySelector(".hand.in-turn");
  const layout = hand ? `${hand.id} ${hand.clientHeight} ${hand.querySelectorAll(".card").length} ${covered}` : "";
  const isTyping = document.activeElement?.matches("input");
  if (layout !== lastScrolledTo && !isTyping) hand?.scrollIntoView({ block: "nearest" });
  lastScrolledTo = layout;
}
