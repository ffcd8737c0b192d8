// The Evening section: who pays whom, the people, the saved rounds, and export and import.

import { formatAmount, formatTypedAmount } from "../amounts.js";
import { button, h } from "../dom.js";
import { singleTap } from "../double-tap.js";
import { hasMistypedAmount } from "../referee/requests.js";
import { mayBeFinished, roundStatus } from "../referee/round-status.js";
import { eveningTally } from "../referee/tally.js";
import { openRound, route } from "../route.js";
import { changeState, currentState } from "../store/store.js";
import { isUnsaved, ownEditor, ownRound, roundNumber } from "../table/editor.js";
import { eveningSoFar, lacksDealer, removeRound, startNewEvening } from "../table/evening.js";
import { exportEvening, importEvening, readEveningFile } from "../table/files.js";
import { isBlank } from "../table/round.js";
import { faultText, keyText, LABELS, RESULTS, t, totalText, withFieldLabels } from "../words.js";
import { amountField, faultNote, messagesAt, netFigure, redoKey, undoKey } from "./fields.js";
import { peopleList } from "./people.js";
import { statedRuleTexts } from "./rule-summary.js";
import { askWhoDealt, leaveDraft, showWhatIsMissing } from "./saving.js";
import { playerTags } from "./seats.js";
import { askUser } from "./sheet.js";

/** @typedef {ReturnType<typeof eveningTally>} EveningTally */

/** @param {EveningTally} count */
function transfersPanel({ tally, stale, uncounted }) {
  const { rounds } = eveningSoFar();
  if (!rounds.length) {
    return [h("h2", null, t("No rounds yet")), h("p", null, t("Each finished round counts here, in this browser."))];
  }
  const transfers = tally?.transfers.map(({ payer, payee, amount }) =>
    h(
      "li.figure",
      null,
      h("span", null, h("bdi", null, payer), ` ${t("pays")} `, h("bdi", null, payee)),
      h("strong", null, formatAmount(amount)),
    ),
  );
  const numbers = rounds.flatMap(({ id }, index) => (uncounted.has(id) ? [index + 1] : []));
  const placeholder = tally ? t("Nobody owes anything.") : t("Asking the referee…");
  return [
    h("h2", null, t("Who pays whom")),
    stale && tally && h("p.remark.stale", null, t("These figures are from before the last change.")),
    h(
      "div",
      { "aria-busy": stale },
      transfers?.length ? h("ul.transfers", null, transfers) : h("p", null, placeholder),
    ),
    numbers.length > 0 &&
      h(
        "p.fault",
        null,
        t("Not counted yet: {rounds}.", {
          rounds: numbers.map((number) => t("Round {number}", { number })).join(", "),
        }),
      ),
    rounds.some(({ dealer }) => !dealer.name) && button(".primary", t("Who dealt?"), singleTap(nameDealerOfTable)),
    h("p.quiet", null, t("Each round counts as it should have been paid. This assumes that you settle up at the end.")),
  ];
}

/** @param {RecordedCards} recorded */
const cardsText = (recorded) =>
  [recorded.cards.map(keyText).join(" ") + (recorded.more_cards ? " …" : ""), totalText(recorded)]
    .filter(Boolean)
    .join(" = ");

/**
 * Returns a player's part in a saved round as one line, such as "bet 10: 6 5 K (doubled)".
 * @type {(round: Round, player: Player) => string}
 */
function playText({ scored }, player) {
  const { bet, hands, result } = player;
  const played = hands.map((hand) => cardsText(hand) + (hand.doubled ? ` (${LABELS.doubled.toLowerCase()})` : ""));
  const parts = scored && result ? [RESULTS[result].toLowerCase()] : [played.join(" | "), ...playerTags(player)];
  return t("bet {bet}: {cards}", { bet: formatTypedAmount(bet), cards: parts.filter(Boolean).join(" · ") });
}

/**
 * Shows one saved round: each seat's cards and net, the findings, and why it is not counted if it is not.
 * @type {(round: Round, number: number, totals: EveningTally) => VirtualElement}
 */
function roundEntry(round, number, { tally, ids, stale, uncounted }) {
  const { id, dealer, players, scored } = round;
  const isOnTable = !roundNumber(currentState, id);
  const index = ids.indexOf(id);
  const result = uncounted.has(id) ? undefined : tally?.rounds[index];
  /** @type {(name: string, text: string, net?: string) => VirtualElement} */
  const line = (name, text, net) =>
    h(
      "p.figure",
      null,
      h("span", null, h("bdi", null, name), h("span.quiet", null, ` ${text}`)),
      netFigure(net, stale),
    );
  const findings = tally?.findings.filter(({ pointer }) => pointer.startsWith(`/rounds/${index}/`)) ?? [];
  const rules = statedRuleTexts(round.rules).join(" · ");
  return h(
    "li",
    null,
    h(
      "div.top",
      null,
      h("h3", null, t("Round {number}", { number })),
      button(
        "",
        t("Edit"),
        singleTap(() => editSavedRound(isOnTable ? null : id)),
        { "aria-label": t("Edit round {number}", { number }) },
      ),
      button(
        "",
        t("Remove"),
        singleTap(() => removeRound(id)),
        { "aria-label": t("Remove round {number}", { number }) },
      ),
    ),
    players.map((player, seat) => line(player.name, playText(round, player), result?.nets[seat])),
    line(dealer.name, scored ? t("dealt") : t("dealt: {cards}", { cards: cardsText(dealer) }), result?.dealer_net),
    rules && h("p.quiet", null, t("Rules: {rules}", { rules })),
    findings.map(({ message, remedy }) => h("p.remark", null, `${remedy} ${withFieldLabels(message)}`)),
    faultNote(`round-${number}`, [...new Set(uncounted.get(id)?.map(faultText))]),
  );
}

/**
 * Opens a saved round, or with null the table's. If another has unsaved changes, the user is asked about those first.
 * @param {string | null} id
 */
function editSavedRound(id) {
  const isOpenAlready = id === route.draftId && !route.link;
  if (isOpenAlready) openRound(id);
  else leaveDraft(() => openRound(id));
}

/**
 * Calls `act` with the round on the table as the current one.
 * @param {() => void} act
 */
function onTable(act) {
  leaveDraft(() => {
    if (route.draftId !== null) openRound(null, "evening");
    act();
  });
}

const nameDealerOfTable = () => onTable(() => askWhoDealt(() => {}));

/** Exports the evening. The round on the table goes into the file too, so it must be fit for that. */
function exportWhenSound() {
  const own = ownRound(currentState);
  if (isBlank(own)) exportEvening();
  else if (hasMistypedAmount(own)) onTable(showWhatIsMissing);
  else if (lacksDealer(currentState, own)) onTable(() => askWhoDealt(exportEvening));
  else exportEvening();
}

/**
 * Calls `replace`, but asks the user first if rounds or buy-ins would be lost.
 * @type {(title: string, label: string, replace: () => void) => void}
 */
function confirmReplacingEvening(title, label, replace) {
  const proceed = () => {
    if (!route.link) openRound(null, "evening");
    replace();
  };
  const draft = currentState.table.drafts.find((one) => isUnsaved(one) && roundNumber(currentState, one.id));
  const { rounds, people } = eveningSoFar();
  if (!rounds.length && !people.some(({ buy_ins }) => buy_ins.length)) return proceed();
  const text = t("The rounds and buy-ins will be removed. Export them first if you want to keep them.");
  const unsaved = draft && t("Round {number} has unsaved changes.", { number: roundNumber(currentState, draft.id) });
  askUser(title, [text, unsaved].filter(Boolean).join(" "), [[label, proceed]]);
}

/** @param {{target: HTMLInputElement}} event */
async function importChosenFile({ target }) {
  const evening = target.files?.[0] && (await readEveningFile(target.files[0]));
  target.value = "";
  if (evening) confirmReplacingEvening(t("Replace this evening?"), t("Import"), () => importEvening(evening));
}

/** @param {boolean} begun */
function fileButtons(begun) {
  const startAnew = () => startNewEvening(mayBeFinished(ownEditor(currentState)));
  const begin = () => confirmReplacingEvening(t("Start a new evening?"), t("New evening"), startAnew);
  return h(
    "div.row",
    null,
    undoKey("evening"),
    redoKey("evening"),
    button("", t("Export"), singleTap(exportWhenSound), { disabled: !begun }),
    button("", t("Import"), () => document.getElementById("import")?.click()),
    h("input", {
      id: "import",
      type: "file",
      accept: ".json,application/json",
      hidden: true,
      onchange: importChosenFile,
    }),
    button("", t("New evening"), singleTap(begin), { disabled: !begun }),
  );
}

/** @param {string} typed */
function setStartingChips(typed) {
  const step = { scope: "evening", label: t("the starting chips"), field: "chips" };
  changeState(({ evening }) => (evening.starting_chips = typed), step);
}

/** @returns {View} */
export function eveningView() {
  const { rounds, people, starting_chips } = eveningSoFar();
  const totals = eveningTally(eveningSoFar());
  const chipFaults = messagesAt(totals.faults, "/starting_chips");
  const others = totals.faults.map(faultText).filter((message) => !chipFaults.includes(message));
  roundStatus(ownEditor(currentState)); // so that it is known in time whether that round is finished
  const entries = rounds.map((round, index) => roundEntry(round, index + 1, totals)).reverse();
  const content = [
    h("section.panel", null, transfersPanel(totals)),
    h(
      "section.panel",
      null,
      peopleList(totals),
      amountField("starting-chips", t("Everyone started with"), starting_chips, setStartingChips, chipFaults),
      faultNote("evening", others),
      fileButtons(rounds.length + people.length > 0),
    ),
    entries.length > 0 && h("section.panel", { "aria-label": t("Rounds") }, h("ul.rounds", null, entries)),
  ];
  return { content };
}
