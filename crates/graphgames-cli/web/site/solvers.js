// The static site's stand-in for the server: a few workers that each answer one request at a time.
//
// Without shared memory, which needs special headers, a busy worker hears nothing. So cancelling ends the worker.

/** @typedef {import("../core/api.js").Options} Options */
/** @typedef {{reply: any, isBusy?: boolean}} Outcome */

const MOST_WORKERS = 4;
const LONGEST_SECONDS = 30;
const MEMORY_EACH = 256 * 2 ** 20;
/** WebAssembly never gives memory back, so a worker that has grown past this is not kept. */
const LARGEST_KEPT = 160 * 2 ** 20;
/** A cancelled request gets this long to end by itself, which saves the layouts that its worker holds. */
const GRACE_MS = 150;

/** @type {Promise<{module: WebAssembly.Module, script: string}> | undefined} */
let parts;
/** @type {Worker[]} The last was used last. */
const idle = [];
/** @type {(() => void)[]} */
const waiting = [];
let running = 0;

/** @param {string} name */
async function fetched(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response.arrayBuffer();
}

/** Both parts stay in memory, so an open page can start workers after the network has gone or the site has changed. */
async function load() {
  const [binary, source] = await Promise.all([fetched("graphgames.wasm"), fetched("worker.js")]);
  const module = await WebAssembly.compile(binary);
  return { module, script: URL.createObjectURL(new Blob([source], { type: "text/javascript" })) };
}

/** @param {string} panic Empty if the memory ran out. */
const crashed = (panic) => ({
  error: panic
    ? `the solver failed on this request (${panic}); your work is kept`
    : "the browser ran out of memory, so the answer is unknown; your work is kept, and the command line takes more",
});

/**
 * @param {Worker} worker
 * @param {object} request
 * @param {Options} options
 * @returns {Promise<Outcome>}
 */
function work(worker, request, { signal, seconds = LONGEST_SECONDS, onProgress }) {
  return new Promise((resolve) => {
    let timer = 0;
    const end = (/** @type {Outcome} */ outcome, isKept = false) => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", cancel);
      worker.onmessage = worker.onerror = null;
      if (isKept) idle.push(worker);
      else worker.terminate();
      resolve(outcome);
    };
    const cancel = () => {
      timer = setTimeout(() => end({ reply: {} }), GRACE_MS);
    };
    signal?.addEventListener("abort", cancel);
    worker.onerror = () => end({ reply: { error: "the browser could not start the solver" }, isBusy: true });
    worker.onmessage = ({ data }) => {
      if (data.reply) end({ reply: JSON.parse(data.reply) }, data.size <= LARGEST_KEPT);
      else if (!data.progress) end({ reply: crashed(data.panic) });
      else if (!signal?.aborted) onProgress?.(data.progress);
    };
    worker.postMessage({ request: JSON.stringify(request), seconds, memory: MEMORY_EACH });
  });
}

/**
 * @param {object} request
 * @param {Options} options
 * @returns {Promise<Outcome>}
 */
async function inTurn(request, options) {
  parts ??= load();
  const loaded = await parts.catch((/** @type {Error} */ error) => error);
  if (loaded instanceof Error) {
    parts = undefined;
    const why =
      loaded.name === "CompileError" || loaded instanceof ReferenceError
        ? "this browser cannot run the solver, which needs WebAssembly with SIMD"
        : "the solver could not be fetched; check the connection";
    return { reply: { error: why }, isBusy: true };
  }
  if (running < MOST_WORKERS) running++;
  else await new Promise((resolve) => waiting.push(() => resolve(undefined)));
  try {
    options.signal?.throwIfAborted();
    let worker = idle.pop();
    if (!worker) {
      worker = new Worker(loaded.script);
      worker.postMessage(loaded.module);
    }
    return await work(worker, request, options);
  } finally {
    const next = waiting.shift();
    if (next) next();
    else running--;
  }
}

/**
 * Answers as the server would. It ends at once when the signal does.
 * @param {{op: string}} request
 * @param {Options} options
 * @returns {Promise<Outcome>}
 */
export function exchange(request, options) {
  if (request.op === "start") return Promise.resolve({ reply: { code: null } });
  const { signal } = options;
  return new Promise((resolve, reject) => {
    signal?.addEventListener("abort", reject);
    inTurn(request, options)
      .then(resolve, reject)
      .finally(() => signal?.removeEventListener("abort", reject));
  });
}
