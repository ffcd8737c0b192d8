// What only this tab shows, and what may be forgotten. Everything else is in the store or in the address.

/** @typedef {{text: string, bad?: boolean, action?: Choice | false}} Notice */

export const ROUND_DEFAULTS = {
  /** The ruling was asked for, and has the keypad's room. */
  showRuling: false,
  /** What the round lacks is pointed out. */
  showMissing: false,
  link: /** @type {{url: string, of: Round, copied?: boolean} | null} */ (null),
};

export const screen = {
  ...ROUND_DEFAULTS,
  /** Why what was typed into a field could not be added. */
  rejectedInput: /** @type {{id: string, fault: string} | null} */ (null),
  notice: /** @type {Notice | null} */ (null),
  /** What lies over the page. It closes when it has nothing to show. */
  sheet: /** @type {(() => Sheet | null) | null} */ (null),
};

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

export const closeSheet = () => updateScreen({ sheet: null, rejectedInput: null });
