// Choosing the core: any number of sites that must stay joined.

import * as board from "../core/board.js";
import { fill, h } from "../core/dom.js";
import { chips } from "./chips.js";

/**
 * @param {import("../core/vertices.js").Vertices} vertices
 * @param {string | undefined} param The sites in the address.
 * @param {() => void} onChange
 */
export function corePicker(vertices, param, onChange) {
  let places = [...new Set(vertices.placesOf(param))];
  const [complaint, chosen] = [h("div"), h("div")];

  /** @param {number} place */
  function toggle(place) {
    places = places.includes(place) ? places.filter((other) => other !== place) : [...places, place];
    show();
    onChange();
  }
  const show = () => fill(chosen, chips(places.map((place) => [vertices.names[place], () => toggle(place)])));
  const field = vertices.field("Add a site to the core", complaint, (place) => {
    if (place === null) return;
    field.show(null);
    if (!places.includes(place)) toggle(place);
  });
  show();

  return {
    element: h("div", { id: "core" }, h("div", { class: "row sites" }, field.input), complaint, chosen),
    pair: () => (places.length > 1 ? places : null),
    param: () => vertices.listParam(places),
    prompt: () => (places.length ? "Pick more sites" : "Pick the sites that must stay joined"),
    offer: () => board.offer(vertices.choices(places), { pick: ({ id }) => toggle(id) }),
  };
}
