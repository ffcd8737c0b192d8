// Sends requests to the API. Views ask through a `Query`, which returns at once with the latest reply, retries after a
// failure, and redraws the page when a new reply arrives.

import { toJson } from "../amounts.js";
import { language } from "../page-data.js";
import { draw } from "../screen.js";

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
 * Keeps each amount as its digits while `JSON.parse` reads an answer. Numbers in lists are amounts too, except for the
 * totals in `dealer_wins_ties`.
 * @type {(this: unknown, name: string, value: any, context?: {source: string}) => unknown}
 */
function reviveAmounts(name, value, context) {
  if (name === "dealer_wins_ties") return value.map(Number);
  const isAmount = typeof value === "number" && (MONEY_FIELDS.has(name) || Array.isArray(this));
  return isAmount ? (context?.source ?? String(value)) : value;
}

/**
 * Sends one request to the service that the page came from, under whatever prefix.
 * It never throws: a network error, a timeout or a server error gives a `failure`.
 * @type {(path: string, request: object) => Promise<Reply<any>>}
 */
export async function post(path, request) {
  try {
    const response = await fetch(`.${path}`, {
      method: "POST",
      headers: { "Content-Type": "application/json", "Accept-Language": language },
      body: toJson(request),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const body = JSON.parse(await response.text(), reviveAmounts);
    if (response.ok) return { answer: body };
    if (body.errors?.[0].code === "busy") return { failure: "busy" };
    const isRefusal = body.errors && response.status < 500 && response.status !== 408;
    return isRefusal ? { problem: body } : { failure: "offline" };
  } catch {
    return { failure: "offline" };
  }
}

/**
 * The queries that are waiting to try again.
 * @type {Set<Query<any, any>>}
 */
const failing = new Set();

export const isOffline = () => [...failing].some((query) => query.reply.failure === "offline");

export function retryNow() {
  for (const query of failing) query.send();
}

/**
 * Holds the reply to a request that keeps changing. Only one request is in flight at a time, and only the latest one
 * matters. One that fails is tried again, with a delay that doubles.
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
   * Returns the latest reply at once, and sends `request` if it differs from the last one. Null clears the query.
   * @param {Request | null} request
   * @returns {LatestReply<Answer>}
   */
  ask(request) {
    if (!request) {
      this.#latest = null;
      this.#answeredKey = "";
      this.reply = {};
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
   * Returns the reply if it is to exactly this request, or else an empty one. It sends nothing.
   * @param {Request} request
   */
  replyTo(request) {
    return toJson(request) === this.#answeredKey ? this.reply : {};
  }

  /** Sends the latest request, unless one is in flight. */
  async send() {
    const sent = this.#latest;
    if (this.#inFlight || !sent) return;
    clearTimeout(this.#retryTimer);
    this.#inFlight = true;
    const reply = await this.fetchReply(sent.request);
    this.#inFlight = false;
    const isOutdated = this.#latest?.key !== sent.key;
    if (isOutdated && !reply.failure) {
      this.send();
      return;
    }
    if (!this.#latest) return;
    if (reply.failure) {
      failing.add(this);
      this.reply = { ...this.reply, ...reply };
      this.#retryTimer = setTimeout(() => this.send(), this.#retryDelay);
      this.#retryDelay = Math.min(2 * this.#retryDelay, MAX_RETRY_MS);
    } else {
      this.reply = reply;
      this.#answeredKey = sent.key;
      this.#retryDelay = FIRST_RETRY_MS;
      // If this query had been failing, the service is back, and the others need not wait.
      if (failing.delete(this)) retryNow();
    }
    draw();
  }
}
