// Asking the service.

import { toJson } from "../amounts.js";
import { draw } from "../screen.js";
import { language } from "../words.js";

const MONEY_FIELDS = new Set([
  "net",
  "dealer_net",
  "staked",
  "returned",
  "amount",
  "chips",
  "chip",
  "min_bet",
  "max_bet",
]);
const FIRST_RETRY_MS = 500;
const MAX_RETRY_MS = 8000;
const TIMEOUT_MS = 15000;

/**
 * Amounts stay digits. The only other numbers in lists are the totals on which ties lose.
 * @type {(this: unknown, name: string, value: any, context?: {source: string}) => unknown}
 */
function reviveAmounts(name, value, context) {
  if (name === "dealer_wins_ties") return value.map(Number);
  const money = typeof value === "number" && (MONEY_FIELDS.has(name) || Array.isArray(this));
  return money ? (context?.source ?? String(value)) : value;
}

/** @type {(path: string, request: object) => Promise<Reply<any>>} */
export async function post(path, request) {
  try {
    const response = await fetch(path, {
      method: "POST",
      headers: { "Content-Type": "application/json", "Accept-Language": language },
      body: toJson(request),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const body = JSON.parse(await response.text(), reviveAmounts);
    if (response.ok) return { answer: body };
    if (body.errors?.[0].code === "busy") return { failure: "busy" };
    return body.errors && response.status < 500 && response.status !== 408 ? { problem: body } : { failure: "offline" };
  } catch {
    return { failure: "offline" };
  }
}

/** @type {Set<Query<any, any>>} */
const failing = new Set();

export const isOffline = () => [...failing].some((query) => query.reply.failure === "offline");

export function retryNow() {
  for (const query of failing) query.send();
}

/**
 * The reply to whatever was last asked. One request is out at a time, and one that fails is tried again, ever later.
 * @template {object} Request
 * @template Answer
 */
export class Query {
  /** @type {Reply<Answer>} */
  reply = {};
  /** @type {{request: Request, key: string} | null} */
  #latest = null;
  #answeredKey = "";
  #inFlight = false;
  #retryTimer = 0;
  #retryDelay = FIRST_RETRY_MS;

  /** @param {(request: Request) => Promise<Reply<Answer>>} fetchReply */
  constructor(fetchReply) {
    this.fetchReply = fetchReply;
  }

  /**
   * @param {Request | null} request
   * @returns {LatestReply<Answer>}
   */
  ask(request) {
    if (!request) {
      [this.#latest, this.#answeredKey, this.reply] = [null, "", {}];
      failing.delete(this);
      return { stale: false };
    }
    const key = request === this.#latest?.request ? this.#latest.key : toJson(request);
    const isNew = key !== this.#latest?.key;
    this.#latest = { request, key };
    if (isNew) this.send();
    return { ...this.reply, stale: key !== this.#answeredKey };
  }

  /**
   * Without asking: the reply, if it is to this very request.
   * @param {Request} request
   */
  replyTo(request) {
    return toJson(request) === this.#answeredKey ? this.reply : {};
  }

  async send() {
    const sent = this.#latest;
    if (this.#inFlight || !sent) return;
    clearTimeout(this.#retryTimer);
    this.#inFlight = true;
    const reply = await this.fetchReply(sent.request);
    this.#inFlight = false;
    if (this.#latest?.key !== sent.key && !reply.failure) return void this.send();
    if (!this.#latest) return;
    if (reply.failure) {
      failing.add(this);
      this.reply = { ...this.reply, ...reply };
      this.#retryTimer = setTimeout(() => this.send(), this.#retryDelay);
      this.#retryDelay = Math.min(2 * this.#retryDelay, MAX_RETRY_MS);
    } else {
      [this.reply, this.#answeredKey, this.#retryDelay] = [reply, sent.key, FIRST_RETRY_MS];
      if (failing.delete(this)) retryNow();
    }
    draw();
  }
}
