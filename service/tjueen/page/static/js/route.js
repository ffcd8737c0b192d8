// Which section and which draft this tab shows. The URL's fragment holds both, so they survive a reload, a change of
// language and the Back button.

import { notify, ROUND_DEFAULTS, screen, updateScreen } from "./screen.js";
import { UnreadableData } from "./store/formats.js";
import { decodeRound } from "./store/links.js";
import { t } from "./words.js";

export const route = {
  view: "round",
  /** The id of the open draft, or null for the round on the table. */
  draftId: /** @type {string | null} */ (null),
  /** The draft's round and its code in the URL, if the draft came from a shared link. */
  link: /** @type {{code: string, round: Round} | null} */ (null),
};

/**
 * Returns the URL fragment for the current route with these changes.
 * @param {Partial<typeof route>} changes
 */
export function addressWith(changes) {
  const { view, draftId, link } = { ...route, ...changes };
  const params = new URLSearchParams();
  if (draftId !== null && link) params.set("round", link.code);
  else if (draftId !== null) params.set("edit", draftId);
  if (view !== "round") params.set("view", view);
  return `#${params}`;
}

/** @param {Partial<typeof route>} changes */
function applyRoute(changes) {
  if ("draftId" in changes && changes.draftId !== route.draftId) {
    Object.assign(screen, ROUND_DEFAULTS, { showRuling: changes.draftId !== null });
  }
  Object.assign(route, changes);
  updateScreen({ notice: null, sheet: null, rejected: {}, takesNewRules: false });
  scrollTo(0, 0);
}

/**
 * Changes the route, and adds an entry to the browser's history.
 * @param {Partial<typeof route>} changes
 */
export function navigate(changes) {
  history.pushState(null, "", addressWith(changes));
  applyRoute(changes);
}

/**
 * Opens a saved round or a draft by its id, or the round on the table if `id` is null.
 * @type {(id: string | null, view?: string) => void}
 */
export const openRound = (id, view = "round") => navigate({ view, draftId: id, link: null });

/** Sets the route from the URL. If it holds a link that cannot be read, the user is told. */
export async function followAddress() {
  const parts = new URLSearchParams(location.hash.slice(1));
  const view = parts.get("view") ?? "round";
  const code = parts.get("round");
  try {
    const link = code === null ? null : { code, round: await decodeRound(code) };
    // The draft is named after the checksum that ends the link, and not after the round's id. The same round may be in
    // the evening too, and changes to the two must not mix.
    applyRoute({ view, link, draftId: link ? `link-${link.code.slice(-16)}` : parts.get("edit") });
  } catch (error) {
    if (!(error instanceof UnreadableData)) throw error;
    applyRoute({ view, link: null, draftId: null });
    notify({
      bad: true,
      text: t("The link cannot be opened: {cause}. Nothing has changed.", { cause: error.message }),
    });
  }
}
