// The move list. A variation follows the move that it replaces, in a block of its own.

import { button, h } from "../core/dom.js";

/**
 * The node before a person's last move.
 * @param {Game} game
 */
export function lastTurn({ nodes, current, seats }) {
  let node = current;
  while (node !== 0 && seats[nodes[node].player] && seats.includes(null)) node = nodes[node].parent ?? 0;
  return nodes[node].parent;
}

/**
 * The end of the line that was last followed from here.
 * @param {Game} game
 */
export function lineEnd({ nodes, current }) {
  let node = current;
  for (let ahead = nodes[node].ahead; ahead !== null; ahead = nodes[node].ahead) node = ahead;
  return node;
}

/**
 * @param {Game} game
 * @param {Ruleset} ruleset
 * @param {Set<number>} mistakes
 * @param {(node: number) => unknown} goTo
 */
export function moveList({ nodes, current }, ruleset, mistakes, goTo) {
  /** @param {number} id */
  const move = (id) => {
    const { ply, label, name, player } = nodes[id];
    const isMistake = mistakes.has(id);
    const element = button(`${label}${isMistake ? "??" : ""}`, () => goTo(id), {
      class: `move side${player}${isMistake ? " mistake" : ""}`,
      "aria-current": id === current && "step",
    });
    element.prepend(h("small", {}, `${ply}.`));
    element.append(
      h("span", { class: "unseen" }, ` ${ruleset.sides[player]} plays ${name}${isMistake ? ", a mistake" : ""}`),
    );
    return element;
  };
  /**
   * The moves after a node.
   * @param {number} from
   * @returns {HTMLElement[]}
   */
  const line = (from) => {
    const elements = [];
    for (let [main, ...others] = nodes[from].children; main; [main, ...others] = nodes[main].children) {
      elements.push(move(main), ...others.map((id) => h("div", { class: "variation" }, move(id), ...line(id))));
    }
    return elements;
  };
  return nodes.length > 1 ? line(0) : [h("p", { class: "quiet" }, "No moves yet.")];
}
