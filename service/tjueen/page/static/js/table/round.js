// Creates the page's rounds, players and hands, and looks things up in them. Their fields are described in types.d.ts.

export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
export const MOVES = ["stand", "double", "split", "surrender", "insurance", "even_money", "decline"];

/** @type {Target} */
export const FIRST_HAND = { seat: 0, hand: 0 };
/** @type {Target} */
export const DEALER = { seat: null, hand: 0 };

// `crypto.randomUUID` is missing on plain http.
export const newId = () => [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");

/** @type {(cards?: string[]) => Hand} */
export const newHand = (cards = []) => ({
  cards,
  total: null,
  more_cards: false,
  doubled: false,
  double_amount: "",
  cards_at_double: 2,
  late_double: false,
  surrendered: false,
  stood: false,
  cards_at_stand: null,
});

/** @type {(seat?: Partial<Seat & {bet: string}>) => Player} */
export const newPlayer = ({ person = null, name = "", bet = "" } = {}) => ({
  person,
  name,
  bet,
  hands: [newHand()],
  insurance: null,
  even_money: false,
  declined: false,
  side_bets: {},
  second_dealt: null,
  dead: false,
  paid: null,
  paid_amount: "",
  result: null,
  result_amount: "",
});

/**
 * Returns a round with no cards, and with the people and bets of `last`. It gets an id when its first card is entered.
 * @type {(last?: Round) => Round}
 */
export const newRound = (last) => ({
  id: "",
  rules: {},
  dealer: {
    person: last?.dealer.person ?? null,
    name: last?.dealer.name ?? "",
    cards: [],
    total: null,
    more_cards: false,
    no_blackjack: false,
  },
  players: (last?.players ?? [{}]).map(newPlayer),
  scored: last?.scored ?? false,
  waiting: [],
});

/** @type {(round: Round, aim: Target | null) => Editor} */
export const newEditor = (round, aim) => ({ round, aim, trail: [] });

/** @param {Round} round */
export const seatsOf = (round) => [round.dealer, ...round.players];

/** @type {(round: Round, target: Target) => Hand | undefined} */
export const handAt = (round, { seat, hand }) => (seat === null ? undefined : round.players[seat]?.hands[hand]);

/** @type {(round: Round, target: Target) => RecordedCards | undefined} */
export const handOrDealerAt = (round, target) => (target.seat === null ? round.dealer : handAt(round, target));

/**
 * Returns every hand in the order of play, with the dealer last.
 * @type {(round: Round) => Target[]}
 */
export const targetsIn = ({ players }) => [
  ...players.flatMap(({ hands }, seat) => hands.map((_, hand) => ({ seat, hand }))),
  DEALER,
];

/**
 * Returns the JSON Pointer by which the API refers to a hand.
 * @param {Target} target
 */
export const pointerTo = ({ seat, hand }) => (seat === null ? "/dealer" : `/players/${seat}/hands/${hand}`);

/** @param {RecordedCards} recorded */
export const isEmpty = ({ cards, total }) => !cards.length && total === null;

/**
 * Returns whether the round has yet to begin. Names and bets do not count.
 * @param {Round} round
 */
export const isBlank = ({ dealer, players, waiting }) =>
  !waiting.length && isEmpty(dealer) && players.every(({ hands, result }) => !result && hands.every(isEmpty));

/**
 * Returns how many cards the hand had when it doubled. If the double was entered after the cards and none has followed,
 * the last card is the double's and is not counted.
 * @param {Hand} hand
 */
export function cardsAtDouble({ cards, cards_at_double, late_double }) {
  const lastIsTheDoubles = late_double && cards.length <= cards_at_double;
  const count = lastIsTheDoubles ? cards_at_double - 1 : cards_at_double;
  return Math.max(2, Math.min(count, cards.length));
}
