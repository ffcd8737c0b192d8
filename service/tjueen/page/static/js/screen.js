// What this tab shows for the moment, such as a notice or an open sheet. A reload forgets it. Whatever must last is in
// the store or in the route.

/** @typedef {{text: string, bad?: boolean, action?: Choice | false}} Notice */

/** The part of the screen's state that is reset when another round is shown. */
export const ROUND_DEFAULTS = {
  /** The user has asked for the ruling, which then takes the keypad's place. */
  showRuling: false,
  /** Empty fields that the round needs are marked as faults. */
  showMissing: false,
  /** The user has said, on this visit to the rules, that changes hold for this round although it is finished. */
  takesNewRules: false,
  /** The link that the user made for sharing, and the round that it was made of. */
  link: /** @type {{url: string, of: Round, copied?: boolean} | null} */ (null),
};

export const screen = {
  ...ROUND_DEFAULTS,
  /** By the id of each field whose text was not taken: that text, and why. */
  rejected: /** @type {Record<string, {typed: string, fault: string} | undefined>} */ ({}),
  notice: /** @type {Notice | null} */ (null),
  /** Returns the content of the open sheet at each draw. The sheet closes when this returns null. */
  sheet: /** @type {(() => Sheet | null) | null} */ (null),
};

/** Redraws the page. main.js supplies the function, so that other modules can call it without importing the views. */
export let draw = () => {};

/** @param {() => void} painter */
export function setDraw(painter) {
  draw = painter;
}

/** @param {Partial<typeof screen>} changes */
export function updateScreen(changes) {
  Object.assign(screen, changes);
  draw();
}

/** @param {Notice} notice */
export const notify = (notice) => updateScreen({ notice });

export const closeSheet = () => updateScreen({ sheet: null });

/**
 * Keeps a field's text on the screen with its fault. Without a fault, the field is cleared of both.
 * @type {(id: string, typed: string, fault: string | undefined | void) => void}
 */
export function setRejection(id, typed, fault) {
  updateScreen({ rejected: { ...screen.rejected, [id]: fault ? { typed, fault } : undefined } });
}
