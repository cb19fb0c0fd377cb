// Keeps labels legible on a picture that is shrunk to fit.
//
// Each grows about its own vertex or edge. Where two would then overlap, the one that matters less is hidden until the
// user zooms in. Those that are marked, or that the page's text names, matter most.

/** In pixels: labels grow once the smallest would be under `LEAST`, and it grows to `WANTED`. */
const LEAST = 8.5;
const WANTED = 11;
/** More labels than this do not fit on a screen. */
const MOST = 600;
const MARKED = ".terminal, .last, .winning, .suggested, .decisive";

/**
 * It grows about a point, which is `origin` in its group and `at` in the picture. The sides of its box, from the left
 * one clockwise, are relative to that point.
 * @typedef {{group: SVGGElement, origin: Point, at: Point, sides: number[]}} Label
 */

/** @type {WeakMap<Element, Label>} Measuring is slow, so each is measured once. */
const measured = new WeakMap();

/** @param {SVGGElement} group */
function measure(group) {
  const known = measured.get(group);
  if (known) return known;
  const boxOf = (/** @type {Element | null} */ part) => /** @type {SVGGraphicsElement} */ (part).getBBox();
  const anchor = boxOf(group.querySelector(".plate, .target, text"));
  const [x, y] = [anchor.x + anchor.width / 2, anchor.y + anchor.height / 2];
  const parts = [...group.querySelectorAll(".plate, .disc, .tag, text")].map(boxOf);
  const sides = [
    Math.min(...parts.map((part) => part.x)) - x,
    Math.min(...parts.map((part) => part.y)) - y,
    Math.max(...parts.map((part) => part.x + part.width)) - x,
    Math.max(...parts.map((part) => part.y + part.height)) - y,
  ];
  const shift = group.transform.baseVal.consolidate()?.matrix;
  /** @type {Label} */
  const label = { group, origin: [x, y], at: [x + (shift?.e ?? 0), y + (shift?.f ?? 0)], sides };
  measured.set(group, label);
  return label;
}

/** @param {string} text */
const words = (text) => text.match(/[\p{L}\p{N}]+/gu) ?? [];

/**
 * How much the label of a group matters. From 2 on, it is shown even from afar.
 * @param {string} text
 */
function ranking(text) {
  const said = words(text);
  const [vocabulary, sentence] = [new Set(said), ` ${said.join(" ")} `];
  return (/** @type {SVGGElement} */ group) => {
    const isEdge = group.matches(".badge");
    const name = isEdge ? [`e${group.dataset.edge}`] : words(group.querySelector("title, text")?.textContent ?? "");
    const isNamed = vocabulary.has(name[0] ?? "") && sentence.includes(` ${name.join(" ")} `);
    // A number or an "a" in a sentence is seldom a vertex.
    const named = !isNamed ? 0 : /^(\d+|a)$/.test(name.join(" ")) ? 0.25 : 3;
    return named + (group.matches(MARKED) ? 2 : 0) + (isEdge ? 0.5 : 0);
  };
}

/**
 * @param {SVGSVGElement} svg
 * @param {object} view
 * @param {number} view.scale Pixels of the screen to one of the picture.
 * @param {number[]} view.sides Those of the part of the picture that is in sight, from the left one clockwise.
 * @param {boolean} view.isFar
 * @param {string} text
 */
export function fitLabels(svg, { scale, sides, isFar }, text) {
  const sizes = [".number", ".name", ".label"].map((kind) => svg.querySelector(kind)?.getAttribute("font-size"));
  const pixels = scale * Math.min(...sizes.map((size) => Number(size ?? Infinity)));
  const grow = pixels < LEAST ? WANTED / pixels : 1;
  svg.classList.toggle("shrunk", grow > 1);
  svg.style.setProperty("--grow", String(grow));
  if (grow === 1) return;

  const isInSight = (/** @type {Label} */ { at: [x, y] }) =>
    x > sides[0] && y > sides[1] && x < sides[2] && y < sides[3];
  const rank = ranking(text);
  const wanted = /** @type {SVGGElement[]} */ ([...svg.querySelectorAll(":is(.badge, .vertex, .square):has(> text)")])
    .map((group) => ({ group, rank: rank(group) }))
    .filter(({ group, rank }) => (isFar ? rank >= 2 : isInSight(measure(group))))
    .sort((a, b) => b.rank - a.rank)
    .slice(0, MOST)
    .map(({ group }) => group);
  // From afar the others are not laid out, and so cannot be measured.
  if (isFar) for (const group of wanted) group.classList.add("grown");
  const shown = place(wanted.map(measure).filter(isInSight), grow, sides);
  for (const group of svg.querySelectorAll(".grown")) group.classList.toggle("grown", shown.has(group));
  for (const group of shown) group.classList.add("grown");
}

/**
 * Returns the groups that have room to grow. A name that would leave the screen is pushed back in.
 * @param {Label[]} labels
 * @param {number} grow
 * @param {number[]} screen
 * @returns {Set<Element>}
 */
function place(labels, grow, screen) {
  /** @type {Map<Element, number[]>} */
  const taken = new Map();
  for (const { group, at, origin, sides } of labels) {
    const grown = sides.map((side, place) => at[place % 2] + side * grow);
    const push = [0, 1].map(
      (axis) => Math.max(0, screen[axis] - grown[axis]) + Math.min(0, screen[axis + 2] - grown[axis + 2]),
    );
    // The corners of a box are mostly empty, so boxes may overlap a little.
    const room = grown.map((side, place) => side + push[place % 2] + (place < 2 ? 1.5 : -1.5) * grow);
    const overlaps = (/** @type {number[]} */ other) =>
      [0, 1].every((axis) => room[axis] < other[axis + 2] && other[axis] < room[axis + 2]);
    if ([...taken.values()].some(overlaps)) continue;
    taken.set(group, room);
    group.style.setProperty("--origin", `${origin[0]}px ${origin[1]}px`);
    group.style.setProperty("--push", `${push[0]}px ${push[1]}px`);
  }
  return new Set(taken.keys());
}
