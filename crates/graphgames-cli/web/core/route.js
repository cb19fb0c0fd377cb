// The address says where you are: #view/parameters/code.
//
// An entry of the history holds a bookmark, which leads back to the work as it is now. The code is a snapshot for
// whoever is sent the address, and is read only where there is no bookmark, or storage has lost the work.

import { isEmbedded } from "./form.js";
import { tab, VERSION } from "./storage.js";
import * as workspace from "./workspace.js";

/** A longer code would slow down every move, and fill the browser's history. */
const LONGEST_IN_ADDRESS = 30_000;
/** Firefox opens no longer address than 1 MiB. */
const LONGEST_LINK = 1_000_000;

/** @typedef {(string | number | null | undefined)[]} Parts */

/** Whether the view shows the work, and not a board of its own. */
let showsWork = false;

export function current() {
  const parts = location.hash.slice(1).split("/");
  const code = parts.at(-1)?.startsWith("gg") ? /** @type {string} */ (parts.pop()) : null;
  /** @type {Bookmark | null} */
  const bookmark = history.state?.version <= VERSION ? history.state : null;
  return { view: parts[0] || "play", params: parts.slice(1), code, bookmark };
}

/** @param {Parts} parts */
const words = (parts) => parts.filter((part) => part !== null && part !== undefined).map(String);

/**
 * Records a state that is already shown.
 * @param {Parts} parts
 * @param {object} [options]
 * @param {boolean} [options.isStep] Whether Back should return to the state before.
 * @param {number} [options.node] The position that Back should return to.
 * @param {boolean} [options.isOwnBoard] Whether the view shows something other than the work.
 */
export function record(parts, { isStep = false, node, isOwnBoard = false } = {}) {
  const [view, ...params] = words(parts);
  const { places } = workspace.current();
  if (String(places[view]) !== String(params)) workspace.update({ places: { ...places, [view]: params } });
  const { id, tree, savedAt, code, edits } = workspace.current();
  showsWork = !isOwnBoard;
  const snapshot = showsWork && !edits.length && code.length <= LONGEST_IN_ADDRESS ? [code] : [];
  write(isStep, { version: VERSION, tab, id, tree, savedAt, node }, [view, ...params, ...snapshot]);
}

/**
 * @param {boolean} isStep
 * @param {Bookmark | null} bookmark
 * @param {string[]} parts
 */
function write(isStep, bookmark, parts) {
  // An embedded board keeps the address of its puzzle, and leaves the history of the page around it alone.
  if (isEmbedded) return;
  try {
    history[isStep ? "pushState" : "replaceState"](bookmark, "", `#${parts.join("/")}`);
  } catch {
    // Browsers refuse a flood of entries, as from a key that is held down. The work itself is stored.
  }
}

/**
 * Goes to another state, and shows it. A view alone is shown as it was left.
 * @param {Parts} parts
 */
export function go(parts) {
  const [view, ...given] = words(parts);
  if (workspace.hasWork()) {
    const { id, tree, savedAt, places } = workspace.current();
    const params = given.length ? given : (places[view] ?? []);
    const now = current();
    const isHere = now.view === view && String(now.params) === String(params) && now.bookmark?.id === id;
    write(!isHere, { version: VERSION, tab, id, tree, savedAt }, [view, ...params]);
  } else write(true, null, [view, ...given]);
  dispatchEvent(new PopStateEvent("popstate"));
}

/**
 * A link to a snapshot of what is shown.
 * @param {string[]} params
 */
export async function link(params = current().params) {
  return linkTo([current().view, ...params, ...(showsWork ? [(await workspace.game()).code] : [])]);
}

/** @param {string[]} parts */
export function linkTo(parts) {
  const { href } = new URL(`#${parts.join("/")}`, location.href);
  if (href.length <= LONGEST_LINK) return href;
  const limit = LONGEST_LINK.toLocaleString("en");
  throw new RangeError(`a link takes up to ${limit} characters, and this graph needs more; export it as a file`);
}
