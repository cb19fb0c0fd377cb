// The one way to the rules and solvers. A WebAssembly build would replace `ask` and nothing else.

/** @typedef {{signal?: AbortSignal, seconds?: number, onProgress?: (progress: Progress) => void}} Options */

/**
 * Sends a request and returns its reply. A refusal is thrown as an error.
 * @param {object} request
 * @param {Options} [options]
 * @returns {Promise<any>}
 */
export async function ask(request, { signal, seconds, onProgress } = {}) {
  const init = { method: "POST", body: JSON.stringify(request), signal };
  const response = await fetch(seconds ? `api?seconds=${seconds}` : "api", init).catch((error) => {
    throw signal?.aborted ? error : new Error("the server does not answer; is graphgames serve still running?");
  });
  let text = "";
  const reader = /** @type {ReadableStream<BufferSource>} */ (response.body)
    .pipeThrough(new TextDecoderStream())
    .getReader();
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    text += chunk.value;
    while (text.startsWith('{"progress"') && text.includes("\n")) {
      const end = text.indexOf("\n");
      onProgress?.(JSON.parse(text.slice(0, end)).progress);
      text = text.slice(end + 1);
    }
  }
  signal?.throwIfAborted();
  const reply = JSON.parse(text);
  if (reply.error) throw new Error(reply.error);
  return reply;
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
 * Returns a function that cancels the work it last began and gives a signal for the next.
 * @param {AbortSignal} parent Cancels all of them.
 */
export function latest(parent) {
  let controller = new AbortController();
  parent.addEventListener("abort", () => controller.abort());
  return () => {
    controller.abort();
    controller = new AbortController();
    return parent.aborted ? parent : controller.signal;
  };
}

/**
 * A person against the middle level.
 * @param {Ruleset} ruleset
 */
export const usualSeats = (ruleset) => [null, ruleset.levels.find((level) => level.alias === "medium")?.name];
