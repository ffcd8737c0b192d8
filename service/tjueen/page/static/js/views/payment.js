// The fields in the ruling where the user says how a player was paid at the table, so that the referee can check it.

import { h, reveal } from "../dom.js";
import { editPlayer } from "../table/edits.js";
import { seatName, t } from "../words.js";
import { amountField, messagesAt, toggleButton } from "./fields.js";

/** @type {[Player["paid"], label: string, amount?: string][]} */
const PAYMENTS = [
  ["won", t("Won"), t("Winnings on top of the stake, if you know them")],
  ["lost", t("Lost"), t("Chips lost, if you know how many")],
  ["push", t("Push")],
  ["returned", t("Got back"), t("All chips handed back, stake included")],
];

/** @type {(shown: ShownRound, seat: number) => VirtualElement} */
export function paymentFields({ round, faults }, seat) {
  const { paid, paid_amount } = round.players[seat];
  const id = `paid-${seat}`;
  const at = `/players/${seat}`;
  /** @type {(changes: Partial<Player>, field?: string) => void} */
  const edit = (changes, field) =>
    editPlayer(seat, t("the payment"), (player) => Object.assign(player, changes), field);
  const choices = PAYMENTS.map(([way, label]) =>
    toggleButton(label, paid === way, () => {
      // The amount is cleared, so that winnings are never read as chips handed back.
      edit({ paid: paid === way ? null : way, paid_amount: "" });
      reveal(`#${id}`);
    }),
  );
  const amount = PAYMENTS.find(([way]) => way === paid)?.[2];
  const messages = messagesAt(faults, `${at}/paid_net`, `${at}/paid_returned`);
  return h(
    "div.paid",
    { role: "group", "aria-label": t("How {who} was paid", { who: seatName(round, seat) }) },
    h("p.quiet", null, t("Was it paid differently at the table?")),
    h("div.segments", null, choices),
    amount && amountField(id, amount, paid_amount, (typed) => edit({ paid_amount: typed }, id), messages),
  );
}
