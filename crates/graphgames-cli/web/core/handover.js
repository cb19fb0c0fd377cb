// What one page leaves for the next in the same tab: the tab's name, and the works that are not safely stored.
//
// A reload drops any write to IndexedDB that is still waiting, but sessionStorage is written at once. A duplicated tab
// gets a copy of sessionStorage, so nothing lies there while a page is open.

const KEY = "graphgames-handover-1";
/** Browsers give sessionStorage about 5 million characters. */
const LONGEST = 4_000_000;

/** @typedef {{tab: string, unsaved: Work[]}} Handover */

/** @returns {Handover | null} */
export function takeOver() {
  try {
    const text = sessionStorage.getItem(KEY);
    sessionStorage.removeItem(KEY);
    return JSON.parse(text ?? "null");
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
      // The name goes first, in case the works do not fit.
      sessionStorage.setItem(KEY, JSON.stringify({ ...describe(), unsaved: [] }));
      sessionStorage.setItem(KEY, JSON.stringify(describe()));
    } catch {
      // The next page takes a new name, or falls back on its address.
    }
  });
}
