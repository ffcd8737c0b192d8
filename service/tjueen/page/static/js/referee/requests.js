// Turns the page's rounds and rules into the API's requests. A field that is set to undefined is left out of the JSON.

import { Amount, normalizeOdds, parseAmount } from "../amounts.js";
import { pageData } from "../page-data.js";
import { cardsAtDouble, isEmpty } from "../table/round.js";
import { t } from "../words.js";

const RULE_KINDS = new Map(pageData.rules.map(({ name, kind }) => [name, kind]));
/** @type {Record<string, Api["PaidPlayer"]["paid_outcome"]>} */
const PAID_OUTCOMES = { won: "win", lost: "lose", push: "push" };

/** @type {(object: Record<string, any>, read: (value: any, name: string) => any) => Record<string, any>} */
const mapValues = (object, read) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, read(value, name)]));

/** @param {Record<string, string>} lines */
const payTable = (lines) => mapValues(lines, (typed) => normalizeOdds(typed) || undefined);

/**
 * Returns the API's fields for a hand's cards, or for its remembered total.
 * @param {RecordedCards} recorded
 */
const cardFields = ({ cards, total, more_cards }) => ({
  cards: cards.length || total === null ? [...cards, ...(more_cards && total ? ["..."] : [])] : undefined,
  total: typeof total === "number" ? total : undefined,
  blackjack: total === "blackjack" || undefined,
  bust: total === "bust" || undefined,
});

/** @param {Round} round */
export function hasMistypedAmount(round) {
  const builder = new RequestBuilder();
  builder.tallied({ ...round, rules: {} });
  return builder.faults.length > 0;
}

/** Builds a request. Whatever cannot go into it, such as a mistyped amount, is collected in `faults`. */
export class RequestBuilder {
  /** @type {Fault[]} */
  faults = [];

  /** With `mustBeComplete`, it is also a fault if something that a settlement needs is missing. */
  constructor({ mustBeComplete = false } = {}) {
    this.mustBeComplete = mustBeComplete;
  }

  /** @type {(pointer: string, message: string) => void} */
  noteMissing(pointer, message) {
    if (this.mustBeComplete) this.faults.push({ pointer, message });
  }

  /**
   * Returns a typed amount, or undefined if the text is empty or faulty. A `sign` of "-" makes it negative.
   * @type {(typed: string, pointer: string, sign?: string) => Amount | undefined}
   */
  amount(typed, pointer, sign = "") {
    if (!typed.trim()) return undefined;
    const { digits, fault } = parseAmount(typed);
    if (fault) this.faults.push({ pointer, message: fault });
    return digits ? new Amount(sign + digits) : undefined;
  }

  /** @type {(rules: StatedRules) => Api["Rules"]} */
  rules(rules) {
    return mapValues(rules, (value, name) => {
      const kind = RULE_KINDS.get(name);
      if (kind === "amount") return this.amount(value, `/rules/${name}`);
      if (kind === "odds") return normalizeOdds(value) || undefined;
      if (kind === "pay_table") return payTable(value);
      if (kind === "pay_tables") return mapValues(value, payTable);
      return value;
    });
  }

  /**
   * Returns the round as `/evaluate` takes it.
   * @type {(round: Round) => Api["EvaluateRequest"] & {players: Api["Player"][]}}
   */
  round({ rules, dealer, players }) {
    if (isEmpty(dealer)) this.noteMissing("/dealer/cards", t("Add the dealer's cards."));
    return {
      rules: this.rules(rules),
      dealer: { name: dealer.name || undefined, ...cardFields(dealer), no_blackjack: dealer.no_blackjack || undefined },
      players: players.map((player, seat) => this.#player(player, `/players/${seat}`)),
    };
  }

  /**
   * Returns the round for asking whose turn it is. People seldom tap Stand after a double, even where it may be rescued,
   * so play goes on from it. And a hand whose last card has been erased since it stood is waiting for that card.
   * Nor do they tap No thanks: once the hole card is face up, the offers are over.
   * @param {Round} round
   */
  inPlay(round) {
    /** @param {Hand} hand */
    const isDone = (hand) =>
      hand.doubled
        ? !hand.surrendered && hand.cards.length > cardsAtDouble(hand)
        : hand.stood && hand.cards.length >= (hand.cards_at_stand ?? 0);
    const players = round.players.map((player) => ({
      ...player,
      declined: player.declined || round.dealer.cards.length > 1 || round.dealer.total !== null,
      hands: player.hands.map((hand) => ({ ...hand, stood: isDone(hand) })),
    }));
    return this.round({ ...round, players });
  }

  /**
   * Returns the round as `/dispute` takes it, which includes what was paid at the table.
   * @param {Round} round
   */
  dispute(round) {
    const request = this.round(round);
    const players = request.players.map((player, seat) => ({ ...player, ...this.#paid(round.players[seat], seat) }));
    return { ...request, players };
  }

  /**
   * Returns the round as `/tally` takes it: by its cards, or by its results if only the score was kept.
   * @param {Round} round
   */
  tallied(round) {
    if (!round.scored) return this.round(round);
    const players = round.players.map((player, seat) => this.#scored(player, `/players/${seat}`));
    return { rules: this.rules(round.rules), dealer: { name: round.dealer.name }, players };
  }

  /** @type {(player: Player, pointer: string) => Amount | undefined} */
  #bet({ bet }, pointer) {
    if (!bet.trim()) this.noteMissing(`${pointer}/bet`, t("Enter the bet."));
    return this.amount(bet, `${pointer}/bet`);
  }

  /**
   * Returns a player by the amount won or lost if one was typed, or else by bet and result.
   * @type {(player: Player, pointer: string) => Partial<Api["NamedPlayer"]>}
   */
  #scored(player, pointer) {
    const { name, result, result_amount } = player;
    if (!result) this.noteMissing(`${pointer}/result`, t("Tap this player's result."));
    const sign = result === "lose" ? "-" : "";
    const net = result && result !== "push" && this.amount(result_amount, `${pointer}/net`, sign);
    return net ? { name, net } : { name, bet: this.#bet(player, pointer), result: result ?? undefined };
  }

  /** @type {(player: Player, pointer: string) => Api["Player"]} */
  #player(player, pointer) {
    const { hands, insurance, second_dealt: second } = player;
    const sideBets = mapValues(player.side_bets, (typed, name) => this.amount(typed, `${pointer}/side_bets/${name}`));
    const hasSideBets = Object.values(sideBets).some(Boolean);
    // Side bets are paid on the first two cards. After more than one split, the API must be told which they were.
    const dealt = second !== null && hands.length > 2 ? [hands[0].cards[0], hands[second]?.cards[0]] : [];
    return {
      name: player.name || undefined,
      bet: this.#bet(player, pointer),
      hands: hands.map((hand, index) => this.#hand(hand, `${pointer}/hands/${index}`)),
      insured: insurance !== null || undefined,
      insurance: this.amount(insurance ?? "", `${pointer}/insurance`),
      even_money: player.even_money || undefined,
      declined: player.declined || undefined,
      side_bets: hasSideBets ? sideBets : undefined,
      dealt: hasSideBets && dealt[0] && dealt[1] ? dealt : undefined,
      dead: player.dead || undefined,
    };
  }

  /**
   * Returns the fields that say how a player was paid at the table.
   * @type {(player: Player, seat: number) => Partial<Api["PaidPlayer"]>}
   */
  #paid({ paid, paid_amount }, seat) {
    if (paid === null) return {};
    const pointer = `/players/${seat}/paid_${paid === "returned" ? "returned" : "net"}`;
    const amount = paid === "push" ? undefined : this.amount(paid_amount, pointer, paid === "lost" ? "-" : "");
    if (paid === "returned") return { paid_returned: amount };
    return amount ? { paid_net: amount } : { paid_outcome: PAID_OUTCOMES[paid] };
  }

  /**
   * Returns a hand. While it has fewer than two cards, its moves are left out. The user may be correcting the cards,
   * and the moves count again once there are two.
   * @type {(hand: Hand, pointer: string) => Api["Hand"]}
   */
  #hand(hand, pointer) {
    const { cards, total, doubled, surrendered, stood, cards_at_stand } = hand;
    if (cards.length < 2 && total === null) return cardFields(hand);
    const stopped = (stood || surrendered) && cards_at_stand !== null && cards_at_stand < cards.length;
    return {
      ...cardFields(hand),
      doubled: doubled || undefined,
      double_amount: doubled ? this.amount(hand.double_amount, `${pointer}/double_amount`) : undefined,
      cards_at_double: doubled && cardsAtDouble(hand) > 2 ? cardsAtDouble(hand) : undefined,
      surrendered: surrendered || undefined,
      stood: stood || undefined,
      cards_at_stand: stopped ? cards_at_stand : undefined,
    };
  }
}
