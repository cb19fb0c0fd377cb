// Choosing a game: one of the catalogue's, or a member of a family by its code, in normal or misère play.

import { field, h, select } from "./dom.js";

const MISERE = "misere:";

/** @param {string} name */
const normalName = (name) => (name.startsWith(MISERE) ? name.slice(MISERE.length) : name);

/**
 * @param {Ruleset} game One of the catalogue's.
 * @param {string} name
 */
const standsFor = (game, name) =>
  game.family ? normalName(name).startsWith(`${game.family}:`) : game.name === normalName(name);

/**
 * A member of a family, and a misère game, borrow the boards and levels of the listed one.
 * @param {Catalogue} catalogue
 * @param {string} name
 * @returns {Ruleset}
 */
export function rulesetNamed({ games }, name) {
  const game = games.find((game) => standsFor(game, name));
  return game ? { ...game, name } : games[0];
}

/**
 * @param {Catalogue} catalogue
 * @param {Ruleset} current
 */
export function gameChooser({ games }, current) {
  const place = Math.max(
    0,
    games.findIndex((game) => standsFor(game, current.name)),
  );
  const names = select(
    games.map(({ name, title, family }) =>
      family ? [family, `${family[0].toUpperCase()}${family.slice(1)} game`] : [name, title],
    ),
  );
  names.selectedIndex = place;
  const code = h("input", { type: "text", spellcheck: "false", autocapitalize: "off" });
  const ending = select(
    [
      ["", "wins"],
      [MISERE, "loses (misère)"],
    ],
    current.name.startsWith(MISERE) ? MISERE : "",
  );
  const [codeField, endingField] = [field("Code", code), field("Last move", ending)];
  const showFields = () => {
    const { name, family, features } = games[names.selectedIndex];
    [codeField.hidden, endingField.hidden] = [!family, !features.includes("misere")];
    const member = names.selectedIndex === place ? normalName(current.name) : name;
    if (family) code.value ||= member.slice(family.length + 1);
  };
  names.addEventListener("change", showFields);
  showFields();

  /** Only the server judges a code. */
  const ruleset = () => {
    const game = games[names.selectedIndex];
    const name = game.family ? `${game.family}:${code.value.trim()}` : game.name;
    return { ...game, name: (game.features.includes("misere") ? ending.value : "") + name };
  };
  return {
    fields: [field("Game", names), codeField, endingField],
    controls: [names, code, ending],
    names,
    code,
    ruleset,
  };
}
