// The types that the page's JSDoc comments use. Those that `Stored` is made of are saved in browsers, files and links,
// so their field names cannot change without a new format version (see store/formats.js).

/** The API's schemas. tools/page/api-types.js generates them from openapi.yaml. */
type Api = import("tjueen-api").components["schemas"];

/** The rules that the user has set, by name. Amounts and odds are kept as they were typed. */
type StatedRules = Record<string, any>;

/** What is known of a hand or of the dealer: the cards, or only a remembered total. */
interface RecordedCards {
  cards: string[];
  total: number | "blackjack" | "bust" | null;
  /** Cards that nobody remembers followed these, and made the total. */
  more_cards: boolean;
}

/** Whose place this is. `person` is an id, and is null while the seat has no name. */
interface Seat {
  person: string | null;
  name: string;
}

interface Hand extends RecordedCards {
  doubled: boolean;
  double_amount: string;
  cards_at_double: number;
  /** The double was entered after the cards. Until another card follows, the last card counts as the double's. */
  late_double: boolean;
  surrendered: boolean;
  stood: boolean;
  cards_at_stand: number | null;
}

interface Dealer extends RecordedCards, Seat {
  no_blackjack: boolean;
}

interface Player extends Seat {
  bet: string;
  hands: Hand[];
  /** The amount as typed. It is null without insurance, and "" for the most that is allowed. */
  insurance: string | null;
  even_money: boolean;
  declined: boolean;
  side_bets: Record<string, string>;
  /** After splits, the hand that starts with the second dealt card. */
  second_dealt: number | null;
  dead: boolean;
  /** How the player was paid at the table, which the ruling checks. */
  paid: "won" | "lost" | "push" | "returned" | null;
  paid_amount: string;
  /** How the round went, when only the score is kept. */
  result: "win" | "lose" | "push" | "blackjack" | null;
  result_amount: string;
}

/** Points to one hand of a round, by indexes. The dealer's `seat` is null. */
interface Target {
  seat: number | null;
  hand: number;
}

type Move = "stand" | "double" | "split" | "surrender" | "insurance" | "even_money" | "decline";

/** One press of a card key or a move key. If `to` is null, it is for whoever the referee says is next. */
interface Tap {
  key: string;
  to: Target | null;
}

/** One way to take a tap. A `late` move belongs before the hand's last card, or changes nothing. */
interface Taker {
  target: Target;
  late: boolean;
}

interface Round {
  id: string;
  rules: StatedRules;
  dealer: Dealer;
  players: Player[];
  /** Only the score is kept: each player's `result` counts, and the cards do not. */
  scored: boolean;
  /** Taps that are in no hand yet, because the referee has not said whose turn it is. */
  waiting: Tap[];
}

/** A round that is being entered, together with the state of its keypad. */
interface Editor {
  round: Round;
  /** The hand that the user has chosen to take the next card. If it is null, the keypad follows the deal. */
  aim: Target | null;
  /** The hand of each of the latest cards, oldest first. It guides the erase key, and a card that is moved. */
  trail: Target[];
}

/** A round that is open apart from the one on the table, such as a saved round or one from a link. */
interface Draft extends Editor {
  id: string;
  /** The round as it was when opened, or null if it is saved nowhere else. */
  base: Round | null;
}

/** Someone who takes part in the evening. `bet` is their last bet. */
interface Person {
  id: string;
  name: string;
  bet: string;
  buy_ins: string[];
}

/** Who deals and who plays, by their ids. Null is a seat without a name. */
interface Seating {
  dealer: string | null;
  players: (string | null)[];
}

interface Evening {
  starting_chips: string;
  people: Person[];
  /** For the next round. It is null until anyone is seated, and then the table's own seats apply. */
  seating: Seating | null;
  rounds: readonly Round[];
  /** The house rules in an exported file. In the browser's storage it is null. */
  rules: StatedRules | null;
}

/** The content of each stored format. */
interface Stored {
  rules: { rules: StatedRules };
  /**
   * `own` is the round on the table. Its `rules` are empty, because the house rules apply. With `by_hand`, a new round
   * starts in the "Hand by hand" mode.
   */
  table: { own: Editor; by_hand: boolean; drafts: Draft[] };
  evening: Evening;
  link: { round: Round };
}

type ChangeResult = "changed" | "same" | "refused";

/** Everything that the store holds. */
type State = Omit<Stored, "link">;

/** Something wrong in a request. `pointer` is a JSON Pointer to the field. */
interface Fault {
  code?: string;
  pointer: string;
  message: string;
}

/** What came of a request: an answer, the API's refusal (`problem`), or a failure that is worth retrying. */
interface Reply<Answer> {
  answer?: Answer;
  problem?: Api["Problem"];
  failure?: "offline" | "busy";
}

/** A query's most recent reply. While it is `stale`, it belongs to an earlier request. */
interface LatestReply<Answer> extends Reply<Answer> {
  stale: boolean;
}

type Props = Record<string, any>;

/** A description of an element. `h` makes it, and `patch` applies it to the page. */
interface VirtualElement {
  tag: string;
  props: Props;
  children: Child[];
}

type Child = VirtualElement | string | number | boolean | null | undefined;
type Content = Child | Content[];
/** A button in a notice or a question. */
type Choice = [label: string, act: () => void];

/** What the page needs to show a rule and to let the user set it. */
interface RuleInfo {
  name: string;
  kind: "flag" | "choice" | "whole" | "totals" | "odds" | "amount" | "pay_table" | "pay_tables";
  title: string;
  description: string;
  options: { value: unknown; label: string }[];
  /** The rule cannot apply while any of these other rules has one of the listed values. */
  irrelevant_when: Record<string, unknown[]>;
  affects_odds: boolean;
}

/** The data that the service puts in the page's HTML. */
interface PageData {
  words: Record<string, string>;
  rules: RuleInfo[];
  common: string[];
  groups: { title: string; rules: string[] }[];
  presets: { name: string; title: string; description: string; rules: StatedRules }[];
  bonuses: string[];
  side_bets: { name: string; title: string; lines: string[]; pays: Record<string, string> }[];
  lines: Record<string, string>;
  limits: Record<"players" | "hands" | "cards" | "rounds" | "name" | "digits", number>;
}

/** What a section shows. `keys` go in the dock, the strip that stays at the bottom of the screen. */
interface View {
  content: Content;
  keys?: Content;
}

/** The content of the dialog that slides over the page. */
interface Sheet {
  title: string;
  body: Content;
  closeLabel?: string;
}

/** The round on the screen, with everything that the referee says about it. */
type ShownRound = Editor & import("./referee/round-status.js").RoundStatus;
