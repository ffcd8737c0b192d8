// What the service handed the page: its words, the rules and the limits.

/** @type {PageData} */
export const pageData = JSON.parse(document.body.dataset.pageData ?? "");
export const language = document.documentElement.lang;

/** @type {(english: string, facts?: Record<string, string | number>) => string} */
export function t(english, facts = {}) {
  return (pageData.words[english] ?? english).replace(/\{(\w+)\}/g, (_, name) => String(facts[name]));
}

/** @param {string | number} number */
export const formatNumber = (number) =>
  String(number)
    .replace(".", language === "nb" ? "," : ".")
    .replace("-", "−");

// An amount is the API's own digits, never a float.
/** @param {string} amount */
export const gainOrLoss = (amount) => (amount.startsWith("-") ? "loss" : /[1-9]/.test(amount) ? "gain" : "even");
/** @param {string} amount */
export const formatNet = (amount) => (gainOrLoss(amount) === "gain" ? "+" : "") + formatNumber(amount);

/** @type {(round: Round, seat: number | null) => string} */
export function seatName({ dealer, players }, seat) {
  if (seat === null) return dealer.name || t("Dealer");
  return players[seat].name || (players.length === 1 ? t("Player") : t("Player {number}", { number: seat + 1 }));
}

/** @type {(round: Round, target: Target) => string} */
export function handName(round, { seat, hand }) {
  const who = seatName(round, seat);
  const split = seat !== null && round.players[seat].hands.length > 1;
  return split ? t("{who}, hand {number}", { who, number: hand + 1 }) : who;
}

/** @type {Record<string, string>} */
export const ACTIONS = {
  hit: t("Hit"),
  stand: t("Stand"),
  double: t("Double"),
  split: t("Split"),
  surrender: t("Surrender"),
  insurance: t("Insurance"),
  even_money: t("Even money"),
  decline: t("No thanks"),
};

export const RESULTS = { win: t("Won"), lose: t("Lost"), push: t("Push"), blackjack: t("Blackjack") };

/** The API's fields, as the page labels them. */
export const LABELS = {
  stood: t("Stood"),
  doubled: t("Doubled"),
  surrendered: t("Surrendered"),
  cards_at_double: t("Doubled after"),
  cards_at_stand: t("Stopped after"),
  total: t("Total"),
  dead: t("Dead hand"),
  dealt: t("The second dealt card is in"),
  no_blackjack: t("Checked, and had no blackjack"),
};

/** @type {Map<string, string>} */
const FIELD_LABELS = new Map(Object.entries(LABELS));
for (const { name, title } of pageData.rules) FIELD_LABELS.set(name, title);

/**
 * The API names a field as programs know it, and people know it by its label.
 * @param {string} message
 */
export const withFieldLabels = (message) =>
  message.replace(/`(\w+)`/g, (_, field) => t("“{label}”", { label: FIELD_LABELS.get(field) ?? field }));

/**
 * A rule's fault says which rule, since it is mostly shown away from that rule's field.
 * @param {Fault} fault
 */
export function faultText({ pointer, message }) {
  const rule = FIELD_LABELS.get(/\/rules\/(\w+)/.exec(pointer)?.[1] ?? "");
  return rule ? t("The rule “{rule}”: {fault}", { rule, fault: withFieldLabels(message) }) : withFieldLabels(message);
}

// The selector asks for the plain sign, where a phone would draw an emoji.
/** @type {Record<string, {sign: string, name: string, red?: boolean}>} */
export const SUITS = {
  S: { sign: "♠\ufe0e", name: t("Spades") },
  H: { sign: "♥\ufe0e", name: t("Hearts"), red: true },
  D: { sign: "♦\ufe0e", name: t("Diamonds"), red: true },
  C: { sign: "♣\ufe0e", name: t("Clubs") },
};

/** @param {string} card */
export const rankOf = (card) => card.replace(/[SHDC]$/, "");
/** @param {string} card */
export const suitOf = (card) => SUITS[card.slice(rankOf(card).length)];

/**
 * A card or a move, as it is written.
 * @param {string} key
 */
export const keyText = (key) => ACTIONS[key] ?? rankOf(key) + (suitOf(key)?.sign ?? "");
