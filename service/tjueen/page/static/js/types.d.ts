// The page's own types, for the JSDoc comments. `Api` is generated from openapi.yaml: see tools/page.

type Api = import("tjueen-api").components["schemas"];

/** Amounts and odds are kept as they were typed. A rule that nobody has set is absent. */
type StatedRules = Record<string, any>;

interface RecordedCards {
  cards: string[];
  total: number | "blackjack" | null;
}

interface Hand extends RecordedCards {
  doubled: boolean;
  double_amount: string;
  cards_at_double: number;
  /** The double was recorded after the cards, so until another follows, the last of them is the double's. */
  late_double: boolean;
  surrendered: boolean;
  stood: boolean;
  cards_at_stand: number | null;
}

interface Dealer extends RecordedCards {
  name: string;
  no_blackjack: boolean;
}

interface Player {
  name: string;
  bet: string;
  hands: Hand[];
  /** Null without insurance, and empty for the most allowed. */
  insurance: string | null;
  even_money: boolean;
  declined: boolean;
  side_bets: Record<string, string>;
  /** After splits, the hand that starts with the second dealt card. */
  second_dealt: number | null;
  dead: boolean;
  paid: "won" | "lost" | "push" | "returned" | null;
  paid_amount: string;
  result: "win" | "lose" | "push" | "blackjack" | null;
  result_amount: string;
}

/** A hand. The dealer has no seat. */
interface Target {
  seat: number | null;
  hand: number;
}

type Move = "stand" | "double" | "split" | "surrender" | "insurance" | "even_money" | "decline";

/** A card or a move. Without `to`, it is for whoever the referee says is next. */
interface Tap {
  key: string;
  to: Target | null;
}

interface Round {
  id: string;
  rules: StatedRules;
  dealer: Dealer;
  players: Player[];
  /** The players' `result` counts, and not the cards. */
  scored: boolean;
  /** Taps that the referee has not placed yet. */
  waiting: Tap[];
}

/** A round being entered. Without an `aim`, the keypad follows the deal. `trail` is where the cards have gone. */
interface Editor {
  round: Round;
  aim: Target | null;
  trail: Target[];
}

/** A round beside the table's own. `base` is what it was when opened, or null if it is saved nowhere else. */
interface Draft extends Editor {
  id: string;
  base: Round | null;
}

interface Person {
  name: string;
  bet: string;
  buy_ins: string[];
}

interface Evening {
  starting_chips: string;
  people: Person[];
  rounds: readonly Round[];
  /** Only in an exported file. */
  rules: StatedRules | null;
}

interface Stored {
  rules: { rules: StatedRules };
  /** `own.round` has no rules of its own: the house rules apply. */
  table: { own: Editor; by_hand: boolean; drafts: Draft[] };
  evening: Evening;
  link: { round: Round };
}

type ChangeResult = "changed" | "same" | "refused";

type State = Omit<Stored, "link">;

interface Fault {
  pointer: string;
  message: string;
}

interface Reply<Answer> {
  answer?: Answer;
  problem?: Api["Problem"];
  failure?: "offline" | "busy";
}

/** While `stale`, the answer or the problem is to an earlier request. */
interface LatestReply<Answer> extends Reply<Answer> {
  stale: boolean;
}

type Props = Record<string, any>;

interface VirtualElement {
  tag: string;
  props: Props;
  children: Child[];
}

type Child = VirtualElement | string | number | boolean | null | undefined;
type Content = Child | Content[];
type Choice = [label: string, act: () => void];

interface RuleInfo {
  name: string;
  kind: "flag" | "choice" | "whole" | "totals" | "odds" | "amount" | "pay_table" | "pay_tables";
  title: string;
  description: string;
  options: { value: unknown; label: string }[];
  irrelevant_when: Record<string, unknown[]>;
  affects_odds: boolean;
}

/** What page/given.py hands over. */
interface PageData {
  words: Record<string, string>;
  rules: RuleInfo[];
  common: string[];
  groups: { title: string; rules: string[] }[];
  presets: { name: string; title: string; description: string; rules: StatedRules }[];
  bonuses: string[];
  side_bets: { name: string; title: string; pays: Record<string, string> }[];
  lines: Record<string, string>;
  limits: Record<"players" | "hands" | "cards" | "rounds" | "name", number>;
}

/** What a section shows, and what it has under the thumb. */
interface View {
  content: Content;
  keys?: Content;
}

interface Sheet {
  title: string;
  body: Content;
  closeLabel?: string;
}

/** The round on the screen, with all that the referee says of it. */
type ShownRound = Editor & import("./referee/round-status.js").RoundStatus;
