// Ties a request to what it is about, so that an answer never outlives its question.

import { failure } from "./dom.js";

/**
 * Returns a function that cancels the work it last began and gives a signal for the next.
 * @param {AbortSignal} [parent] Cancels all of them.
 */
export function latest(parent) {
  let controller = new AbortController();
  parent?.addEventListener("abort", () => controller.abort());
  return () => {
    controller.abort();
    controller = new AbortController();
    return parent?.aborted ? parent : controller.signal;
  };
}

/**
 * A place for one answer. Each wait ends in an answer or a failure, unless it is dropped or another takes its place.
 * @template T
 * @param {AbortSignal} parent
 * @param {{onWait?: () => void, onAnswer: (answer: T) => void, onFail: (notice: HTMLElement) => void}} display
 */
export function tied(parent, { onWait, onAnswer, onFail }) {
  const next = latest(parent);
  /** @type {AbortSignal | null} */
  let awaited = null;

  /** @param {(signal: AbortSignal) => Promise<T>} request */
  async function ask(request) {
    const signal = next();
    if (signal.aborted) return;
    awaited = signal;
    onWait?.();
    try {
      const answer = await request(signal).finally(() => {
        if (awaited === signal) awaited = null;
      });
      if (!signal.aborted) onAnswer(answer);
    } catch (error) {
      if (!signal.aborted) onFail(failure(error, () => signal.aborted || ask(request)));
    }
  }
  return { ask, drop: () => void next(), isWaiting: () => awaited?.aborted === false };
}
