// The address holds the whole state: #view/parameters/code. So reload, Back and sharing lose nothing.

/** The share code and ruleset of the game in play, which the other views start from. */
export const session = { code: /** @type {string | null} */ (null), ruleset: /** @type {Ruleset | null} */ (null) };

export function current() {
  const [view, ...params] = location.hash.slice(1).split("/");
  if (view.startsWith("gg")) return { view: "play", params: [], code: view };
  const code = params.at(-1)?.startsWith("gg") ? /** @type {string} */ (params.pop()) : null;
  return { view: view || "play", params, code };
}

/** @param {(string | number | null)[]} parts */
const hash = (parts) => `#${parts.filter((part) => part !== null).join("/")}`;

/**
 * Records a state that is already shown.
 * @param {(string | number | null)[]} parts
 * @param {boolean} [isStep] Whether Back should return to the state before.
 */
export function record(parts, isStep = false) {
  if (hash(parts) !== location.hash) history[isStep ? "pushState" : "replaceState"](null, "", hash(parts));
}

/**
 * Goes to another state, and shows it.
 * @param {(string | number | null)[]} parts
 */
export function go(parts) {
  record(parts, true);
  dispatchEvent(new PopStateEvent("popstate"));
}
