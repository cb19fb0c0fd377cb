// Runs the library's WebAssembly, off the page's thread. Its first message is the module, and the rest are requests.
//
// It imports nothing, since the page starts it from a copy in memory.

/** @typedef {{memory: WebAssembly.Memory, reserve(length: number): number, respond(seconds: number, memory: number): void}} Exports */

/** @type {Exports | undefined} */
let library;
/** @type {WebAssembly.Module} */
let compiled;
let [reply, panic] = ["", ""];

/** WebAssembly's integers arrive signed. */
const bytes = (/** @type {number} */ start, /** @type {number} */ length) =>
  new Uint8Array(/** @type {Exports} */ (library).memory.buffer, start >>> 0, length >>> 0);

/** @param {(text: string) => unknown} use */
const reader = (use) => (/** @type {number} */ start, /** @type {number} */ length) =>
  void use(new TextDecoder().decode(bytes(start, length)));

const graphgames = {
  now: () => performance.now(),
  on_progress: reader((text) => postMessage(JSON.parse(text))),
  on_reply: reader((text) => (reply = text)),
  on_panic: reader((text) => (panic = text)),
};

/** The reader of workbooks brings wasm-bindgen's imports with it, and never calls them. */
function imports() {
  /** @type {Record<string, WebAssembly.ModuleImports>} */
  const all = {};
  for (const { module, name } of WebAssembly.Module.imports(compiled)) {
    const missing = () => {
      panic = `${name} is not provided`;
      throw new Error(panic);
    };
    all[module] = { ...all[module], [name]: missing };
  }
  return { ...all, graphgames };
}

/** @param {{request: string, seconds: number, memory: number}} job */
async function run({ request, seconds, memory }) {
  try {
    library ??= /** @type {Exports} */ ((await WebAssembly.instantiate(compiled, imports())).exports);
    const encoded = new TextEncoder().encode(request);
    bytes(library.reserve(encoded.length), encoded.length).set(encoded);
    library.respond(seconds, memory);
    postMessage({ reply, size: library.memory.buffer.byteLength });
  } catch {
    // Safe Rust traps without a panic only when the heap or a stack is full.
    postMessage({ panic });
  }
}

addEventListener("message", ({ data }) => {
  if (data instanceof WebAssembly.Module) compiled = data;
  else run(data);
});
