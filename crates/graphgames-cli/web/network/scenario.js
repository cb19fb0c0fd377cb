// What if: links and sites that are lost, and links that are built. None of it changes the graph.

import * as board from "../core/board.js";
import { button, fill, h } from "../core/dom.js";
import { chips } from "./chips.js";

/**
 * @param {import("../core/vertices.js").Vertices} vertices
 * @param {[number, number][]} links The ends of each.
 * @param {string[]} params The lost sites, the lost links and the new links in the address. A link goes by its sites,
 *   so that no edit can make it another.
 * @param {() => void} onChange
 */
export function scenarioPicker(vertices, links, [lostSites, lostLinks, newLinks], onChange) {
  /** @type {number[]} */
  const withoutLinks = [];
  const [withoutSites, withLinks] = [[...new Set(vertices.placesOf(lostSites))], vertices.pairsOf(newLinks)];
  const nameOf = (/** @type {number[]} */ ends) => ends.map((end) => vertices.names[end]).join(" – ");

  /** @param {number[]} ends */
  function lose([a, b]) {
    const found = links.findIndex(
      ([c, d], place) => ((a === c && b === d) || (a === d && b === c)) && !withoutLinks.includes(place + 1),
    );
    return found >= 0 && withoutLinks.push(found + 1);
  }
  vertices.pairsOf(lostLinks).forEach(lose);

  /**
   * @template T
   * @param {T[]} list
   * @param {T} item
   */
  function toggle(list, item) {
    if (list.includes(item)) list.splice(list.indexOf(item), 1);
    else list.push(item);
    change();
  }

  const [complaint, chosen] = [h("div"), h("div")];
  /** @type {(number | null)[]} */
  const typed = [null, null];
  const fields = ["A site", "Another site"].map((label, which) =>
    vertices.field(label, complaint, (place) => {
      typed[which] = place;
      enable();
    }),
  );
  const named = () => [...new Set(typed.filter((place) => place !== null))];
  const buttons = [
    button("Add link", () => toggle(withLinks, named())),
    button("Lose link", () => (lose(named()) ? change() : fill(complaint, "No link is left between them."))),
    button("Lose site", () => toggle(withoutSites, named()[0])),
  ];
  function enable() {
    for (const [place, control] of buttons.entries()) control.disabled = named().length !== [2, 2, 1][place];
  }

  function show() {
    /** @type {<T>(list: T[], name: (item: T) => string) => [string, () => void][]} */
    const entries = (list, name) => list.map((item) => [name(item), () => toggle(list, item)]);
    fill(
      chosen,
      chips([
        ...entries(withoutSites, (site) => `without ${vertices.names[site]}`),
        ...entries(withoutLinks, (number) => `without ${nameOf(links[number - 1])}`),
        ...entries(withLinks, (ends) => `with ${nameOf(ends)}`),
      ]),
    );
    typed.fill(null);
    for (const field of fields) field.show(null);
    enable();
  }
  function change() {
    show();
    onChange();
  }
  show();

  return {
    element: h(
      "div",
      { id: "scenario" },
      h("p", { class: "quiet small" }, "Click a link or a site to lose it, or name the sites."),
      h("div", { class: "row sites" }, ...fields.map(({ input }) => input)),
      h("div", { class: "row" }, ...buttons),
      complaint,
      chosen,
    ),
    changes: () => structuredClone({ withoutSites, withoutLinks, withLinks }),
    params: () =>
      [withoutSites, withoutLinks.flatMap((number) => links[number - 1]), withLinks.flat()].map(vertices.listParam),
    offer() {
      /** @type {import("../core/board.js").Choice[]} */
      const edges = links.map((ends, place) => ({ kind: "edge", id: place + 1, name: nameOf(ends) }));
      board.offer([...edges, ...vertices.choices([])], {
        pick: ({ kind, id }) => toggle(kind === "edge" ? withoutLinks : withoutSites, id),
      });
    },
  };
}
