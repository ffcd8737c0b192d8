// Where this tab is: its section, and the round that is open beside the table's own. The address holds it, so that a
// reload, a change of language and Back all keep it.

import { notify, ROUND_DEFAULTS, screen, updateScreen } from "./screen.js";
import { UnreadableData } from "./store/formats.js";
import { decodeRound } from "./store/links.js";
import { t } from "./words.js";

export const route = {
  view: "round",
  /** The id of the round that is open beside the table's own. */
  draftId: /** @type {string | null} */ (null),
  /** That round, if a link brought it. */
  link: /** @type {{code: string, round: Round} | null} */ (null),
};

/** @param {Partial<typeof route>} changes */
export function addressWith(changes) {
  const { view, draftId, link } = { ...route, ...changes };
  const parts = new URLSearchParams(draftId === null ? {} : link ? { round: link.code } : { edit: draftId });
  if (view !== "round") parts.set("view", view);
  return `#${parts}`;
}

/** @param {Partial<typeof route>} changes */
function applyRoute(changes) {
  if ("draftId" in changes && changes.draftId !== route.draftId) {
    Object.assign(screen, ROUND_DEFAULTS, { showRuling: changes.draftId !== null });
  }
  Object.assign(route, changes);
  updateScreen({ notice: null, sheet: null });
  scrollTo(0, 0);
}

/** @param {Partial<typeof route>} changes */
export function navigate(changes) {
  history.pushState(null, "", addressWith(changes));
  applyRoute(changes);
}

/** @type {(id: string | null, view?: string) => void} */
export const openRound = (id, view = "round") => navigate({ view, draftId: id, link: null });

export async function followAddress() {
  const parts = new URLSearchParams(location.hash.slice(1));
  const [view, code] = [parts.get("view") ?? "round", parts.get("round")];
  try {
    const link = code === null ? null : { code, round: await decodeRound(code) };
    // A link ends in its checksum. Its round may be in the evening too, and changes to the two are kept apart.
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
