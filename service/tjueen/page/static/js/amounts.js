// Amounts and odds as people type them.

import { t } from "./words.js";

export class Amount {
  /** @param {string} digits */
  constructor(digits) {
    this.digits = digits;
  }
}

/** @type {(typed: string) => {digits?: string, fault?: string}} */
export function parseAmount(typed) {
  const text = typed
    .normalize("NFKC")
    .trim()
    .replace(/[.,][-–]$/, "")
    .replace(/(\d) (?=\d{3}(\D|$))/g, "$1");
  if (/^[1-9]\d{0,2}([.,]\d{3})+$/.test(text)) {
    return { fault: t("This can be read in two ways. Write a thousand as 1000, and use at most two decimals.") };
  }
  const parts = /^(?=.*\d)(\d*)(?:[.,](\d*))?$/.exec(text);
  if (!parts) return { fault: t("Write an amount in digits, with no sign, such as 50 or 7.5.") };
  const whole = parts[1].replace(/^0+/, "") || "0";
  return { digits: parts[2] ? `${whole}.${parts[2]}` : whole };
}

/** @param {string} typed */
export const normalizeOdds = (typed) => typed.trim().replace(/^(\d+)\s*(?::|\/|-|to|til|mot)\s*(\d+)$/i, "$1:$2");

/** @type {(value: unknown) => string} */
export function toJson(value) {
  if (value instanceof Amount) return value.digits;
  if (Array.isArray(value)) return `[${value.map(toJson)}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const members = Object.entries(value).filter(([, member]) => member !== undefined);
  return `{${members.map(([name, member]) => `${JSON.stringify(name)}:${toJson(member)}`)}}`;
}
