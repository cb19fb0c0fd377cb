// The work that every view shows: a game with its graph, and the editor's history.
//
// Each change is stored before it is shown. Changes to the game take turns, so each starts from the result of the last.

import { act, ask, Refusal } from "./api.js";
import { latest } from "./requests.js";
import * as storage from "./storage.js";

/** @type {Work} Set by `open` or `resume`, before any view starts. */
let work;
/** @type {Game | null} The server's account of the work, once it is known. */
let known = null;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
const [nextQueue, nextOpening] = [latest(), latest()];
let queueSignal = nextQueue();

export const hasWork = () => work !== undefined;
/** @returns {Readonly<Work>} */
export const current = () => work;
export const rulesetName = () => work.game;

/** @returns {Revision} */
export function revision() {
  const { code, tree, moves, game, edits } = work;
  return { code, tree, moves, game, edits };
}

/** @param {Partial<Work>} changes */
export function update(changes) {
  work = storage.save({ ...work, ...changes });
  if (changes.edits) dispatchEvent(new Event("gamechange"));
}

/**
 * @param {string} name
 * @returns {any}
 */
export const kept = (name) => work.kept[name];

/**
 * Keeps plain data about this graph.
 * @param {string} name
 * @param {unknown} value
 */
export const keep = (name, value) => update({ kept: { ...work.kept, [name]: value } });

/**
 * Changes what the game is played on, which cancels whatever was asked about it before.
 * @param {Partial<Work>} changes
 */
export function replace(changes) {
  [known, queue, queueSignal] = [null, Promise.resolve(), nextQueue()];
  update(changes);
}

/** @param {Game} game */
const factsOf = ({ code, game, ruleset, board, nodes }) => ({
  code,
  game,
  title: `${ruleset.title} on ${board}`,
  moves: nodes.length - 1,
  edits: [],
});

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Game>}
 */
async function fetchGame(signal) {
  const { code, edits, undo, redo } = work;
  try {
    return await (edits.length ? ask({ op: "edit", code, edits }, { signal }) : act(code, { do: "view" }, { signal }));
  } catch (error) {
    // It would be refused for ever, so it is undone.
    if (error instanceof Refusal && edits.length)
      update({ edits: [], ...undo.at(-1), undo: undo.slice(0, -1), redo: [...redo, revision()] });
    throw error;
  }
}

/**
 * Changes the game, after every change that was asked for before. It is finished even if its view is left.
 * @param {(game: Game, signal: AbortSignal) => Promise<Game> | Game} step
 */
export function change(step) {
  const signal = queueSignal;
  const accept = (/** @type {Game} */ game) => {
    signal.throwIfAborted();
    if (work.edits.length || game.code !== work.code) update(factsOf(game));
    known = game;
    return game;
  };
  const done = queue.then(async () => {
    signal.throwIfAborted();
    return accept(await step(known ?? accept(await fetchGame(signal)), signal));
  });
  queue = done.catch(() => {});
  return done;
}

/** The game, with every move and edit so far. */
export const game = () => change((game) => game);

/**
 * Makes a game the work. The one before stays in storage. Of two openings, the one that was begun last wins.
 * @param {(signal: AbortSignal) => Promise<Game>} load
 * @param {Partial<Pick<Work, "kept" | "places">> & {isSameGraph?: boolean, as?: Bookmark}} [options] `as` is the work
 *   that the game replaces.
 */
export async function open(load, { kept, places, isSameGraph, as } = {}) {
  const signal = nextOpening();
  const game = await load(signal);
  signal.throwIfAborted();
  const blank = {
    undo: [],
    redo: [],
    places: { learn: work?.places.learn ?? [], ...places },
    kept: { notices: game.notices ?? [], ...kept },
  };
  const { id, tree, savedAt } = as ?? { id: storage.newId(), tree: storage.newId(), savedAt: 0 };
  replace({ ...(!isSameGraph && blank), ...factsOf(game), id, tree, savedAt, continues: null });
  known = game;
  return game;
}

/**
 * Returns to the work of an entry in the history, as it is now. False if storage has lost it, or some of it.
 * @param {Bookmark} bookmark
 * @param {boolean} hasSnapshot Whether the entry has a code, which is better than a work that is out of date.
 * @param {AbortSignal} signal
 */
export async function resume({ id, tab, savedAt }, hasSnapshot, signal) {
  if (work?.id === id) return true;
  nextOpening();
  const own = await storage.load(storage.tab, id);
  const found = own ?? (await storage.load(tab, id));
  signal.throwIfAborted();
  const isWhole = found !== undefined && found.savedAt >= savedAt;
  if (found && (isWhole || !hasSnapshot)) replace({ ...found, continues: own ? own.continues : found.savedAt });
  return isWhole;
}

/**
 * Goes on with a stored work. That of another tab is copied.
 * @param {Summary} summary
 */
export async function takeUp({ tab, id }) {
  const signal = nextOpening();
  const found = await storage.load(tab, id);
  signal.throwIfAborted();
  if (!found) throw new Error("that work is no longer stored");
  replace(tab === storage.tab ? found : { ...found, id: storage.newId(), continues: found.savedAt });
}

/** Stores the work as it is under another id, before an edit ends its game. */
export function shelve() {
  storage.save({ ...work, id: storage.newId(), undo: [], redo: [], continues: null });
}
