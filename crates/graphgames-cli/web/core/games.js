// Choosing a game: one of the catalogue's, or a member of a family by its code.

import { field, h, select } from "./dom.js";

/**
 * A member of a family borrows the boards and levels of the listed one.
 * @param {Catalogue} catalogue
 * @param {string} name
 * @returns {Ruleset}
 */
export function rulesetNamed({ games }, name) {
  const game = games.find((game) => (game.family ? name.startsWith(`${game.family}:`) : game.name === name));
  return game ? { ...game, name } : games[0];
}

/**
 * @param {Catalogue} catalogue
 * @param {Ruleset} current
 */
export function gameChooser({ games }, current) {
  const isCurrent = (/** @type {Ruleset} */ { name, family }) =>
    family ? current.name.startsWith(`${family}:`) : current.name === name;
  const listed = games.map((game) => (isCurrent(game) ? { ...current, family: game.family } : game));
  const names = select(
    listed.map(({ name, title, family }) =>
      family ? [family, `${family[0].toUpperCase()}${family.slice(1)} game`] : [name, title],
    ),
  );
  names.selectedIndex = Math.max(0, games.findIndex(isCurrent));
  const code = h("input", { type: "text", spellcheck: "false", autocapitalize: "off" });
  const codeField = field("Code", code);
  const showCode = () => {
    const { name, family } = listed[names.selectedIndex];
    codeField.hidden = !family;
    if (family) code.value ||= name.slice(family.length + 1);
  };
  names.addEventListener("change", showCode);
  showCode();

  /** Only the server judges a code, so a typed one borrows the boards and levels of the listed member. */
  const ruleset = () => {
    const game = listed[names.selectedIndex];
    return game.family ? { ...game, name: `${game.family}:${code.value.trim()}` } : game;
  };
  return { fields: [field("Game", names), codeField], names, code, ruleset };
}
