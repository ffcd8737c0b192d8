// What the page has to say in every section.

import { button, download, h } from "../dom.js";
import { singleTap } from "../focus.js";
import { isOffline } from "../referee/api.js";
import { eveningTally } from "../referee/tally.js";
import { blockingFaults } from "../referee/waiting-taps.js";
import { navigate, openRound, route } from "../route.js";
import { screen, updateScreen } from "../screen.js";
import { storageIsOff, storedItems } from "../store/storage.js";
import { currentState, refreshFromStorage } from "../store/store.js";
import { currentDraft, isUnsaved, roundNumber } from "../table/editor.js";
import { dropChanges } from "../table/evening.js";
import { renamePerson } from "../table/people.js";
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

/** @param {(typeof storedItems)[keyof State]} item */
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
    : t("This round is open beside yours, with its own rules.");
  const state = isUnsaved(openDraft) ? ` ${t("It has unsaved changes.")}` : "";
  return notice("aside", text + state, [t("Back to my round"), () => leaveDraft(() => openRound(null))]);
}

/** @param {Draft} draft */
const unsavedDraftNotice = ({ id }) =>
  notice("aside", unsavedText(id), [t("Open it"), () => openRound(id)], [t("Drop them"), () => dropChanges(id)]);

/** @param {Api["Balance"]} balance */
function spellingNotice({ name, spellings }) {
  const unify = () => spellings.filter((one) => one !== name).forEach((one) => renamePerson(one, name));
  const text = t("{names} are counted as one person.", { names: spellings.join(" / ") });
  return notice("aside", text, [t("Write {name}", { name }), unify]);
}

/** At the top, for as long as they hold. */
export function topNotices() {
  const [openDraft, all] = [currentDraft(), Object.values(storedItems)];
  const { uncounted, tally, stale } = eveningTally();
  const number =
    currentState.evening.rounds.findIndex((round) =>
      round.waiting.length ? blockingFaults(round) : uncounted.has(round.id),
    ) + 1;
  const toEvening = () => navigate({ view: "evening" });
  return h(
    "div.notices",
    null,
    openDraft && openDraftNotice(openDraft),
    (storageIsOff || all.some((item) => item.unsaved && !item.damage)) &&
      notice("bad", t("This browser is not saving what you enter. Export the evening before you close the page.")),
    number > 0 &&
      route.view === "round" &&
      !openDraft &&
      notice("bad", t("Round {number} is not counted yet.", { number }), [t("See why"), toEvening]),
    !stale && tally?.balances.filter(({ spellings }) => spellings.length > 1).map(spellingNotice),
    all.filter((item) => item.damage).map(damageNotice),
    currentState.table.drafts.filter((draft) => isUnsaved(draft) && draft.id !== openDraft?.id).map(unsavedDraftNotice),
  );
}

/** In the dock, where they are always in view. */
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
    isOffline() &&
      notice("bad", t("The referee cannot be reached. Play on, with no “Stand” at 21, and the page will catch up.")),
    screen.notice && said,
  );
}
