// The notices that appear in every section: lasting ones at the top, and brief ones in the dock.

import { button, download, h } from "../dom.js";
import { singleTap } from "../double-tap.js";
import { isOffline } from "../referee/api.js";
import { eveningTally } from "../referee/tally.js";
import { blockingFaults } from "../referee/waiting-taps.js";
import { navigate, openRound, route } from "../route.js";
import { screen, updateScreen } from "../screen.js";
import { storageIsOff, storedItems } from "../store/storage.js";
import { currentState, refreshFromStorage } from "../store/store.js";
import { currentDraft, isUnsaved, roundNumber } from "../table/editor.js";
import { dropChanges } from "../table/evening.js";
import { t } from "../words.js";
import { leaveDraft, unsavedText } from "./saving.js";
import { askUser } from "./sheet.js";

/** @type {(tone: string, text: string, ...choices: Choice[]) => VirtualElement} */
const notice = (tone, text, ...choices) =>
  h(
    "div.notice",
    { class: tone, role: tone === "bad" ? "alert" : null },
    h("p", null, text),
    choices.map(([label, act]) => button("", label, singleTap(act))),
  );

/** @type {Record<keyof State, (cause: string) => string>} */
const DAMAGE_TEXTS = {
  rules: (cause) => t("The saved house rules cannot be read: {cause}. They are left as they are.", { cause }),
  table: (cause) => t("The saved round cannot be read: {cause}. It is left as it is.", { cause }),
  evening: (cause) => t("The saved evening cannot be read: {cause}. It is left as it is.", { cause }),
};

/**
 * Says that a stored item cannot be read, and offers to download it or throw it away.
 * @param {(typeof storedItems)[keyof State]} item
 */
function damageNotice(item) {
  const discard = () => {
    item.discard();
    refreshFromStorage();
  };
  const confirmDiscard = () =>
    askUser(t("Throw away what cannot be read?"), t("This cannot be undone."), [[t("Throw it away"), discard]]);
  const save = () => download(`${item.key}.json`, item.raw ?? "");
  return notice(
    "bad",
    DAMAGE_TEXTS[item.kind](item.damage),
    [t("Download it"), save],
    [t("Throw it away"), confirmDiscard],
  );
}

/** @param {Draft} openDraft */
function openDraftNotice(openDraft) {
  const number = roundNumber(currentState, openDraft.id);
  const text = number
    ? t("Round {number} of the evening is open, with its own rules.", { number })
    : t("This is a separate round, with its own rules.");
  const state = isUnsaved(openDraft) ? ` ${t("It has unsaved changes.")}` : "";
  return notice("aside", text + state, [t("Back to my round"), () => leaveDraft(() => openRound(null))]);
}

/** @param {Draft} draft */
const unsavedDraftNotice = ({ id }) =>
  notice("aside", unsavedText(id), [t("Open it"), () => openRound(id)], [t("Drop them"), () => dropChanges(id)]);

/** Returns the notices at the top of the page. Each stays for as long as it is true. */
export function topNotices() {
  const openDraft = currentDraft();
  const items = Object.values(storedItems);
  const notSaving = storageIsOff || items.some((item) => item.unsaved && !item.damage);
  const otherDrafts = currentState.table.drafts.filter((draft) => isUnsaved(draft) && draft.id !== openDraft?.id);
  return h(
    "div.notices",
    null,
    openDraft && openDraftNotice(openDraft),
    notSaving &&
      notice("bad", t("This browser is not saving what you enter. Export the evening before you close the page.")),
    route.view === "round" && !openDraft && uncountedNotice(),
    items.filter((item) => item.damage).map(damageNotice),
    otherDrafts.map(unsavedDraftNotice),
  );
}

/** Names the first saved round that needs the user's help to be counted. One that only waits for an answer does not. */
function uncountedNotice() {
  const { uncounted } = eveningTally(currentState.evening);
  /** @param {Round} round */
  const needsHelp = (round) => (round.waiting.length ? blockingFaults(round) : uncounted.has(round.id));
  const number = currentState.evening.rounds.findIndex(needsHelp) + 1;
  const toEvening = () => navigate({ view: "evening" });
  return number > 0 && notice("bad", t("Round {number} is not counted yet.", { number }), [t("See why"), toEvening]);
}

/** Returns the notices in the dock, where they are always in view: the latest message, and a lost connection. */
export function dockNotices() {
  const { text = "", bad, action } = screen.notice ?? {};
  const said = notice(bad ? "bad" : "", text, ...(action ? [action] : []));
  said.children.push(
    button(
      ".remove",
      "×",
      singleTap(() => updateScreen({ notice: null })),
      { "aria-label": t("Close") },
    ),
  );
  return h(
    "div.notices",
    { "aria-live": "polite" },
    isOffline() && notice("bad", t("The referee cannot be reached. Play on, and the page will catch up.")),
    screen.notice && said,
  );
}
