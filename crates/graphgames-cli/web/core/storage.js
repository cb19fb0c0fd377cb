// Works in IndexedDB, which has room for large graphs. A tab writes only under its own name, so none overwrites another.

import { warn } from "./dom.js";
import { isEmbedded } from "./form.js";
import { handOnLeaving, takeOver } from "./handover.js";
import { upgraded } from "./upgrade.js";

export const VERSION = 2;
/** How many works are kept after another tab has continued them, for the sake of their own tabs' history. */
const MOST_CONTINUED = 100;
const STORES = ["summaries", "works"];
const ADVICE = "To keep your work, use Share and export before you close this tab.";

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

// An embedded board shares sessionStorage with the tab around it, and keeps no work.
const handed = isEmbedded ? null : takeOver();
export const tab = handed?.tab ?? newId();
/** @type {Map<string, Work>} By id, what the database has yet to confirm, or has refused. */
const unsaved = new Map(handed?.unsaved.map((work) => [work.id, upgraded(work)]));
if (!isEmbedded) handOnLeaving(() => ({ tab, unsaved: [...unsaved.values()] }));

/** @type {IDBDatabase | null} */
let database = null;
let lastStamp = 0;
let isFull = false;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const result = (request) =>
  new Promise((resolve, reject) => {
    [request.onsuccess, request.onerror] = [() => resolve(request.result), () => reject(request.error)];
  });

export async function connect() {
  if (isEmbedded) return;
  try {
    const request = indexedDB.open("graphgames", VERSION);
    request.onupgradeneeded = ({ oldVersion }) => {
      for (const name of oldVersion ? [] : STORES) request.result.createObjectStore(name, { keyPath: ["tab", "id"] });
    };
    database = await result(request);
    database.onversionchange = () => database?.close();
    unsaved.forEach(write);
    await prune();
  } catch (error) {
    const isNewer = error instanceof Error && error.name === "VersionError";
    const cause = isNewer ? "holds the work of a newer release, which is left as it is" : "is switched off";
    warn(`The browser's storage ${cause}. ${ADVICE}`);
  }
}

/** Forgets only old works that live on in another tab's copy. */
async function prune() {
  const all = await stored();
  lastStamp = all[0]?.savedAt ?? 0;
  const live = notContinued(all);
  await erase(all.filter((summary) => !live.has(summary)).slice(MOST_CONTINUED));
}

/** @param {Summary[]} doomed */
async function erase(doomed) {
  for (const summary of doomed) if (summary.tab === tab) unsaved.delete(summary.id);
  const transaction = database?.transaction(STORES, "readwrite");
  if (!transaction) return;
  const requests = doomed.flatMap(({ tab, id }) =>
    STORES.map((name) => transaction.objectStore(name).delete([tab, id])),
  );
  await Promise.all(requests.map(result));
}

/**
 * Removes works, with the earlier states of them that would otherwise take their place in the list.
 * @param {Summary[]} works
 */
export async function remove(works) {
  const [doomed, byStamp] = [new Set(works), new Map((await stored()).map((summary) => [summary.savedAt, summary]))];
  for (const { continues } of doomed) {
    const earlier = continues && byStamp.get(continues);
    if (earlier) doomed.add(earlier);
  }
  await erase([...doomed]);
}

/**
 * @template T
 * @param {string} store
 * @param {(store: IDBObjectStore) => IDBRequest<T>} query
 */
async function read(store, query) {
  try {
    return database ? await result(query(database.transaction(store).objectStore(store))) : undefined;
  } catch {
    warn(`The browser's storage cannot be read. ${ADVICE}`);
  }
}

/** @param {Work} work */
const summarise = ({ id, title, moves, savedAt, continues, code, edits }) => {
  // A share code ends in a checksum.
  const digest = edits.length ? String(savedAt) : `${code.length}${code.slice(-12)}`;
  return { version: VERSION, tab, id, title, moves, savedAt, continues, digest };
};

/** @param {Summary[]} all */
const newestFirst = (all) => all.sort((a, b) => b.savedAt - a.savedAt);

/** @param {Summary[]} all */
function notContinued(all) {
  const continued = new Set(all.map(({ continues }) => continues));
  return new Set(all.filter(({ savedAt }) => !continued.has(savedAt)));
}

const stored = async () => newestFirst((await read("summaries", (store) => store.getAll())) ?? []);

/** Every work of this tab, and those of other tabs that nobody has continued. The newest comes first. */
export async function summaries() {
  const saved = (await stored()).filter((summary) => summary.tab !== tab || !unsaved.has(summary.id));
  const all = newestFirst([...saved, ...[...unsaved.values()].map(summarise)]);
  const live = notContinued(all);
  return all.filter((summary) => summary.tab === tab || live.has(summary));
}

/**
 * @param {string} owner A tab's name.
 * @param {string} id
 * @returns {Promise<Work | undefined>}
 */
export async function load(owner, id) {
  const found = (owner === tab && unsaved.get(id)) || (await read("works", (store) => store.get([owner, id])));
  return found && upgraded(found);
}

/**
 * Stores a work, and returns it with the time of that.
 * @param {Work} given
 */
export function save(given) {
  lastStamp = Math.max(Date.now(), lastStamp + 1, given.savedAt + 1);
  const work = { ...given, savedAt: lastStamp };
  unsaved.set(work.id, work);
  write(work);
  return work;
}

/** @param {Work} work */
function write(work) {
  if (!database) return;
  const setFull = (/** @type {boolean} */ value) => {
    if (isFull !== value) warn(value ? `The browser's storage is full. ${ADVICE}` : "");
    isFull = value;
  };
  try {
    const transaction = database.transaction(STORES, "readwrite");
    transaction.onabort = () => setFull(true);
    transaction.oncomplete = () => {
      if (unsaved.get(work.id) === work) unsaved.delete(work.id);
      if (!unsaved.size) setFull(false);
    };
    transaction.objectStore("works").put({ ...work, version: VERSION, tab });
    transaction.objectStore("summaries").put(summarise(work));
    transaction.commit();
  } catch {
    warn(`The browser's storage cannot be written. ${ADVICE}`);
  }
}
