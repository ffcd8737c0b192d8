// The round: the ruling first, then the table, and the keypad under the thumb.

import { button, h } from "../dom.js";
import { addPlayer } from "../moves.js";
import { newRound, requestFor } from "../round.js";
import { houseRules, putOnTable, questions, show, state } from "../state.js";
import { given, t } from "../words.js";
import { faultNote, faultsAt } from "./fields.js";
import { keypad } from "./keypad.js";
import { rulingPanel } from "./ruling.js";
import { rulesInBrief } from "./rules.js";
import { dealerSeat, playerSeat } from "./seats.js";

// All that the service and the page have to say about the round on the table.
function look() {
  const live = requestFor(state.round);
  const evaluated = questions.evaluate.about(live.body);
  const whole = requestFor(state.round, { whole: true, paid: true });
  const disputed = questions.dispute.about(state.ruling && !whole.faults.length ? whole.body : null);
  const faults = [
    ...(state.ruling ? whole : live).faults,
    ...(state.needsNames ? requestFor(state.round, { named: true }).faults : []),
    ...(evaluated.problem?.errors ?? []),
    ...(disputed.problem?.errors ?? []),
  ];
  const position = evaluated.answer ?? evaluated.problem?.remedied;
  const inPlay = evaluated.answer && !live.faults.length ? live.body : null;
  return { position, inPlay, disputed, faults, marks: [...faults, ...(disputed.answer?.findings ?? [])] };
}

function correctionNotice() {
  const number = state.evening.rounds.findIndex(({ id }) => id === state.correcting) + 1;
  const cancel = () => putOnTable(newRound(houseRules(), state.round), { view: "evening" });
  return (
    number > 0 &&
    h(
      "div.notice",
      null,
      h("p", null, t("You are correcting round {number}.", { number })),
      button("", t("Cancel"), cancel),
    )
  );
}

export function roundView() {
  const seen = look();
  const { round } = state;
  const known = new Set(
    state.evening.rounds.flatMap(({ round }) => [round.dealer, ...round.players].map(({ name }) => name.trim())),
  );
  const clear = () => {
    putOnTable(newRound(houseRules(), round));
    scrollTo(0, 0);
  };
  return [
    correctionNotice(),
    state.ruling && rulingPanel(seen),
    h(
      "section.felt",
      { "aria-label": t("The table") },
      dealerSeat(seen),
      h(
        "div",
        null,
        round.players.map((_, seat) => playerSeat(seat, seen)),
      ),
      h(
        "div.row",
        null,
        round.players.length < given.limits.players && button("", t("Add a player"), addPlayer),
        button("", t("New round"), clear),
      ),
    ),
    h(
      "div.in-force",
      null,
      button(".link", t("Rules: {rules}", { rules: rulesInBrief() }), () => show({ view: "rules" })),
      faultNote("rules", faultsAt(seen.faults, "/rules/", "")),
    ),
    h(
      "datalist",
      { id: "names" },
      [...known].map((name) => h("option", { value: name })),
    ),
    keypad(seen),
  ];
}
