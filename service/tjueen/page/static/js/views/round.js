// The Round section: the seats, the keypad, and above them the ruling once the user has asked for it.

import { button, h } from "../dom.js";
import { singleTap } from "../double-tap.js";
import { pageData } from "../page-data.js";
import { roundStatus } from "../referee/round-status.js";
import { addressWith } from "../route.js";
import { screen, updateScreen } from "../screen.js";
import { currentState } from "../store/store.js";
import { currentDraft, currentEditor } from "../table/editor.js";
import { clearTable } from "../table/evening.js";
import { setEntryMode } from "../table/keys.js";
import { addPlayer, addSeatForNextRound, passDeal } from "../table/seating.js";
import { isBlank } from "../table/round.js";
import { t } from "../words.js";
import { faultNote, messagesAt, toggleButton } from "./fields.js";
import { keypad } from "./keypad.js";
import { rulesInBrief } from "./rule-summary.js";
import { rulingPanel } from "./ruling.js";
import { dealerSeat, playerSeat } from "./seats.js";
import { askUser } from "./sheet.js";

/** @type {["dealt" | "hands" | "score", string][]} */
const ENTRY_MODES = [
  ["dealt", t("As dealt")],
  ["hands", t("Hand by hand")],
  ["score", t("Score only")],
];

/** @param {Editor} editor */
function entryModeButtons({ round, aim }) {
  const cardMode = aim ? "hands" : "dealt";
  const current = round.scored ? "score" : cardMode;
  const choices = ENTRY_MODES.map(([mode, label]) =>
    toggleButton(label, mode === current, () => {
      setEntryMode(mode);
      updateScreen({ showRuling: false, showMissing: false });
    }),
  );
  return h("div.segments.ways", { role: "group", "aria-label": t("How the round is entered") }, choices);
}

/** Adds a player. Once a live round has been dealt, they may be a latecomer, so the user is asked. */
function addPlayerOrAsk() {
  const { round, aim } = currentEditor();
  if (currentDraft() || aim || round.scored || !round.dealer.cards.length) return addPlayer();
  askUser(t("When do they join?"), t("This round has been dealt."), [
    [t("From the next round"), addSeatForNextRound],
    [t("They are in this round"), addPlayer],
  ]);
}

/** @param {Round} round */
function tableButtons(round) {
  const own = !currentDraft();
  const blank = isBlank(round);
  return h(
    "div.row",
    null,
    round.players.length < pageData.limits.players && button("", t("Add a player"), singleTap(addPlayerOrAsk)),
    own && blank && round.dealer.name && button("", t("Pass the deal"), singleTap(passDeal)),
    own && !blank && button("", t("Clear the table"), singleTap(clearTable)),
  );
}

/** @returns {View} */
export function roundView() {
  const editor = currentEditor();
  const shown = { ...editor, ...roundStatus(editor) };
  const { round, faults } = shown;
  const seats = round.players.map((_, seat) => playerSeat(shown, seat));
  const names = currentState.evening.people.map(({ name }) => h("option", { value: name }));
  const content = [
    screen.showRuling && !round.scored && rulingPanel(shown),
    faultNote("rules", messagesAt(faults, "/rules/", "", "/players")),
    h(
      "section.felt",
      { "aria-label": t("The table") },
      entryModeButtons(editor),
      dealerSeat(shown),
      h("div", null, seats),
      tableButtons(round),
    ),
    h(
      "a.in-force",
      { href: addressWith({ view: "rules" }) },
      t("Rules: {rules}", { rules: rulesInBrief(round.rules) }),
    ),
    h("datalist", { id: "names" }, names),
  ];
  return { content, keys: keypad(shown) };
}
