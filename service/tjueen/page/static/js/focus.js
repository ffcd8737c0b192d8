// Care for fingers and keyboards: a double tap counts once, and neither the focus nor the hand in turn is lost.

const DOUBLE_TAP_MS = 450;
const FINGER_PX = 24;
const CONTROL = "button:enabled, a[href], summary, select";

/** @type {{event: MouseEvent, ms: number} | null} */
let lastTap = null;

/**
 * For a button that removes or rearranges, since a second tap would land on whatever took its place.
 * @type {(act: () => void, ms?: number) => (event: MouseEvent) => void}
 */
export const singleTap =
  (act, ms = DOUBLE_TAP_MS) =>
  (event) => {
    lastTap = event.detail ? { event, ms } : null;
    act();
  };

/** @param {MouseEvent} event */
export function swallowSecondTap(event) {
  if (!lastTap || event.timeStamp - lastTap.event.timeStamp > lastTap.ms) return;
  if (Math.hypot(event.clientX - lastTap.event.clientX, event.clientY - lastTap.event.clientY) > FINGER_PX) return;
  event.stopPropagation();
  event.preventDefault();
}

/** The focused element and all that it stands in, innermost first. */
export function focusedAndAncestors() {
  const ancestors = [];
  for (let at = document.activeElement; at && at !== document.body; at = at.parentElement) ancestors.push(at);
  return ancestors;
}

/**
 * If the focused control has gone, the nearest that is left takes over. Never a text field: that raises a keyboard.
 * @param {Element[]} ancestors
 */
export function keepFocus(ancestors) {
  const now = document.activeElement;
  if (now && now !== document.body && now.matches(":not(:disabled, dialog:not([open]) *)")) return;
  for (const element of ancestors.filter(({ isConnected }) => isConnected)) {
    const near = element.matches(CONTROL) ? element : element.querySelector(CONTROL);
    if (near instanceof HTMLElement && near.offsetParent) return near.focus({ preventScroll: true });
  }
}

/**
 * Safari leaves the focus in a field when a button is tapped, and a name counts only once its field is left.
 * @param {MouseEvent} event
 */
export function finishTyping({ target }) {
  const field = document.activeElement;
  if (field instanceof HTMLInputElement && target instanceof Element && target.closest("button, a")) field.blur();
}

let lastScrolledTo = "";

/** Whatever has the focus, and the hand that takes the next card, stay clear of the dock. */
export function keepInView() {
  const dock = document.querySelector(".dock");
  const covered = dock && getComputedStyle(dock).position === "sticky" ? dock.clientHeight : 0;
  document.documentElement.style.scrollPaddingBottom = `${covered}px`;
  const hand = document.querySelector(".hand.in-turn");
  const now = hand ? `${hand.id} ${hand.clientHeight} ${hand.querySelectorAll(".card").length} ${covered}` : "";
  if (now !== lastScrolledTo && !document.activeElement?.matches("input")) hand?.scrollIntoView({ block: "nearest" });
  lastScrolledTo = now;
}
