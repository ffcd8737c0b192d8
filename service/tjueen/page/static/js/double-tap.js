// Makes a double tap count once on buttons that remove or rearrange things. The second tap would otherwise land on
// whatever took the button's place.

const DOUBLE_TAP_MS = 450;
const FINGER_PX = 24;

/** @type {{event: MouseEvent, ms: number} | null} */
let lastTap = null;

/**
 * Returns a click handler that runs `act`, after which taps on the same spot are ignored for `ms` milliseconds.
 * @type {(act: () => void, ms?: number) => (event: MouseEvent) => void}
 */
export function singleTap(act, ms = DOUBLE_TAP_MS) {
  return (event) => {
    const byKeyboard = !event.detail;
    lastTap = byKeyboard ? null : { event, ms };
    act();
  };
}

/**
 * Cancels a click that comes soon after a `singleTap` and close to it. It must see each click before the buttons do.
 * @param {MouseEvent} event
 */
export function swallowSecondTap(event) {
  if (!lastTap) return;
  const elapsed = event.timeStamp - lastTap.event.timeStamp;
  const distance = Math.hypot(event.clientX - lastTap.event.clientX, event.clientY - lastTap.event.clientY);
  if (elapsed > lastTap.ms || distance > FINGER_PX) return;
  event.stopPropagation();
  event.preventDefault();
}
