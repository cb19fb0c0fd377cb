// What one page leaves for the next in the same tab: the tab's name, the works that are not safely stored, and its
// entry in the history.
//
// A reload drops any write to IndexedDB that is still waiting, but sessionStorage is written at once. A duplicated tab
// gets a copy of sessionStorage, so nothing lies there while a page is open.

const KEY = "graphgames-handover-1";
/** Browsers give sessionStorage about 5 million characters. */
const LONGEST = 4_000_000;

/** @typedef {{tab: string, unsaved: Work[]}} Handover */

/** @typedef {{bookmark: Bookmark | null, hash: string, leftAt: number}} Entry */

/**
 * A page goes on until its reload is answered. If it changes its address meanwhile, as when the computer's move comes,
 * Chromium loads the address from before and drops the bookmark, which would turn the work into an older copy.
 * @param {Entry} entry
 */
function restore({ bookmark, hash, leftAt }) {
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  // A page that had left before the reload began is not the one that was reloaded.
  if (load?.type === "reload" && leftAt >= performance.timeOrigin) history.replaceState(bookmark, "", hash);
}

/** @returns {Handover | null} */
export function takeOver() {
  try {
    const text = sessionStorage.getItem(KEY);
    sessionStorage.removeItem(KEY);
    const handed = JSON.parse(text ?? "null");
    if (handed?.entry) restore(handed.entry);
    return handed;
  } catch {
    return null;
  }
}

/** @param {() => Handover} describe */
export function handOnLeaving(describe) {
  addEventListener("beforeunload", (event) => {
    if (JSON.stringify(describe()).length > LONGEST) event.preventDefault();
  });
  addEventListener("pagehide", () => {
    try {
      const all = { ...describe(), entry: { bookmark: history.state, hash: location.hash, leftAt: Date.now() } };
      // The rest goes first, in case the works do not fit.
      sessionStorage.setItem(KEY, JSON.stringify({ ...all, unsaved: [] }));
      sessionStorage.setItem(KEY, JSON.stringify(all));
    } catch {
      // The next page takes a new name, or falls back on its address.
    }
  });
}
