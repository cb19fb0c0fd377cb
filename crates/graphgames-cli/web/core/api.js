// The one way to the rules and solvers, which run in the server or, on the static site, in workers.

import * as solvers from "../site/solvers.js";
import { isSite } from "./form.js";

/** @typedef {{signal?: AbortSignal, seconds?: number, onProgress?: (progress: Progress) => void}} Options */

/** The request was understood and declined, so it would be declined again. */
export class Refusal extends Error {
  /** @param {{error: string} & Record<string, any>} reply */
  constructor(reply) {
    super(reply.error);
    this.reply = reply;
  }
}

/** No answer came, and one may come on another try. */
export class Unreachable extends Error {}

/**
 * Sends a request and returns its reply. It throws a `Refusal`, an `Unreachable`, or the reason of its signal.
 * @param {{op: string} & Record<string, unknown>} request
 * @param {Options} [options]
 * @returns {Promise<any>}
 */
export async function ask(request, options = {}) {
  const { reply, isBusy } = await (isSite ? solvers.exchange : exchange)(request, options)
    .catch((cause) => {
      throw new Unreachable("the server does not answer; is graphgames serve still running?", { cause });
    })
    .finally(() => options.signal?.throwIfAborted());
  if (reply.error) throw isBusy ? new Unreachable(reply.error) : new Refusal(reply);
  return reply;
}

/**
 * @param {{op: string}} request
 * @param {Options} options
 */
async function exchange(request, { signal, seconds, onProgress }) {
  const response = await (request.op === "start"
    ? fetch("start", { signal })
    : fetch(seconds ? `api?seconds=${seconds}` : "api", { method: "POST", body: JSON.stringify(request), signal }));
  const [reader, decoder] = [/** @type {ReadableStream<Uint8Array>} */ (response.body).getReader(), new TextDecoder()];
  let text = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    text += decoder.decode(chunk.value, { stream: true });
    while (text.startsWith('{"progress"') && text.includes("\n")) {
      const end = text.indexOf("\n");
      if (!signal?.aborted) onProgress?.(JSON.parse(text.slice(0, end)).progress);
      text = text.slice(end + 1);
    }
  }
  return { reply: JSON.parse(text), isBusy: response.status === 503 };
}

/**
 * Does something to the game in a share code.
 * @param {string} code
 * @param {object} action
 * @param {Options} [options]
 */
export const act = (code, action, options) => ask({ op: "game", code, action }, options);

/**
 * Starts a game.
 * @param {object} setup
 * @param {Options} [options]
 * @returns {Promise<Game>}
 */
export const begin = (setup, options) => ask({ op: "new", seed: randomBelow(2 ** 31), ...setup }, options);

/** @param {number} bound */
export const randomBelow = (bound) => Math.floor(Math.random() * bound);

/**
 * A person against the middle level.
 * @param {Ruleset} ruleset
 */
export const usualSeats = (ruleset) => [null, ruleset.levels.find((level) => level.alias === "medium")?.name];
