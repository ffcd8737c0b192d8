// Reads amounts and odds as people type them, and formats numbers for the page. An amount is always a string of digits,
// so that money never passes through a float.

import { language, pageData } from "./page-data.js";
import { t } from "./words.js";

/** An amount in a request. `toJson` writes its digits as a JSON number. */
export class Amount {
  /** @param {string} digits */
  constructor(digits) {
    this.digits = digits;
  }
}

/**
 * Returns the digits of a typed amount, or a message that says what is wrong with it. "1 250,50" gives "1250.50", and
 * the Norwegian "50,-" gives "50". "1,000" is refused, because it could mean one or a thousand.
 * @type {(typed: string) => {digits?: string, fault?: string}}
 */
export function parseAmount(typed) {
  const text = typed
    .normalize("NFKC")
    .trim()
    .replace(/[.,][-–]$/, "") // a dash for "no cents"
    .replace(/(\d) (?=\d{3}(\D|$))/g, "$1"); // spaces between thousands
  const isAmbiguous = /^[1-9]\d{0,2}([.,]\d{3})+$/.test(text);
  if (isAmbiguous) {
    return { fault: t("This can be read in two ways. Write a thousand as 1000, and use at most two decimals.") };
  }
  const match = /^(?=.*\d)(\d*)(?:[.,](\d*))?$/.exec(text);
  if (!match) return { fault: t("Write an amount in digits, with no sign, such as 50 or 7.50.") };
  const whole = match[1].replace(/^0+/, "") || "0";
  const decimals = match[2];
  if (/^\d\d\d*[1-9]/.test(decimals ?? "")) return { fault: t("An amount has at most two decimals.") };
  if (whole.length > pageData.limits.digits) return { fault: t("This amount is too large.") };
  return { digits: decimals ? `${whole}.${decimals}` : whole };
}

/**
 * Turns "3 to 2", "3/2" and the like into "3:2". Any other text is left for the API to judge.
 * @param {string} typed
 */
export const normalizeOdds = (typed) => typed.trim().replace(/^(\d+)\s*(?::|\/|-|to|til|mot)\s*(\d+)$/i, "$1:$2");

/**
 * Works like `JSON.stringify`, but writes each `Amount` as a number with exactly its digits.
 * @type {(value: unknown) => string}
 */
export function toJson(value) {
  if (value instanceof Amount) return value.digits;
  if (Array.isArray(value)) return `[${value.map(toJson)}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const members = Object.entries(value).filter(([, member]) => member !== undefined);
  return `{${members.map(([name, member]) => `${JSON.stringify(name)}:${toJson(member)}`)}}`;
}

/**
 * Writes a number with the language's decimal mark and a true minus sign.
 * @param {string | number} number
 */
export const formatNumber = (number) =>
  String(number)
    .replace(".", language === "nb" ? "," : ".")
    .replace("-", "−");

/**
 * Formats an amount. If it has cents, both digits are shown: "1250.5" gives "1250.50".
 * @param {string} digits
 */
export const formatAmount = (digits) => formatNumber(/\.\d$/.test(digits) ? `${digits}0` : digits);

/**
 * Formats an amount that the user typed. Text that is not an amount is returned as it is.
 * @param {string} typed
 */
export function formatTypedAmount(typed) {
  const { digits } = parseAmount(typed);
  return digits ? formatAmount(digits) : typed;
}

/** @param {string} digits */
export function gainOrLoss(digits) {
  if (digits.startsWith("-")) return "loss";
  return /[1-9]/.test(digits) ? "gain" : "even";
}

/**
 * Formats an amount won or lost, with a plus sign on a win.
 * @param {string} digits
 */
export const formatNet = (digits) => (gainOrLoss(digits) === "gain" ? "+" : "") + formatAmount(digits);
