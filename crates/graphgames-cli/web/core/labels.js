// Keeps labels legible on a picture that is shrunk to fit.
//
// Each grows about its own vertex or edge. Where two would then overlap, the one that matters less is hidden until the
// user zooms in. Those that the page's text names matter most.

/** In pixels: labels grow once the smallest would be under `LEAST`, and they grow to `WANTED`. */
const LEAST = 9;
const WANTED = 11;
/** The size of an edge's number, which is the smallest label, in the picture's units. */
const SMALLEST = 11;
/** On a board with more labels than this, only those that matter are shown from afar. */
const MOST = 300;
const MARKED = ".terminal, .last, .winning, .suggested, .decisive";

/**
 * It grows about a point, which is `origin` in its group and `at` in the picture. Its box is relative to that.
 * @typedef {{group: SVGElement, origin: Point, at: Point, box: number[]}} Label
 */

/** @type {WeakMap<Element, Label>} Measuring is slow, so each is measured once. */
const measured = new WeakMap();

/** @param {Element} group */
const nameOf = (group) =>
  group.querySelector("title")?.textContent ??
  (group.matches(".badge") ? `e${group.getAttribute("data-edge")}` : (group.querySelector("text")?.textContent ?? ""));

/**
 * @param {SVGElement} group
 * @returns {Label}
 */
function measure(group) {
  const boxOf = (/** @type {Element} */ part) => /** @type {SVGGraphicsElement} */ (part).getBBox();
  const anchor = boxOf(/** @type {Element} */ (group.querySelector(".plate, .target, text")));
  const [x, y] = [anchor.x + anchor.width / 2, anchor.y + anchor.height / 2];
  const parts = [...group.querySelectorAll(".plate, .disc, .tag, text")].map(boxOf);
  const box = [
    Math.min(...parts.map((part) => part.x)) - x,
    Math.min(...parts.map((part) => part.y)) - y,
    Math.max(...parts.map((part) => part.x + part.width)) - x,
    Math.max(...parts.map((part) => part.y + part.height)) - y,
  ];
  const shift = /** @type {SVGGElement} */ (group).transform.baseVal.consolidate()?.matrix;
  return { group, origin: [x, y], at: [x + (shift?.e ?? 0), y + (shift?.f ?? 0)], box };
}

/**
 * @param {SVGSVGElement} svg
 * @param {number} scale Pixels of the screen to one of the board.
 * @param {string} text
 */
export function fitLabels(svg, scale, text) {
  const grow = SMALLEST * scale < LEAST ? WANTED / (SMALLEST * scale) : 1;
  const before = [...svg.querySelectorAll(".grown")];
  svg.classList.toggle("shrunk", grow > 1);
  svg.style.setProperty("--grow", String(grow));
  const shown = grow > 1 ? choose(svg, grow, text) : new Set();
  for (const group of before) if (!shown.has(group)) group.classList.remove("grown");
  for (const group of shown) group.classList.add("grown");
}

/**
 * The groups that have room to grow.
 * @param {SVGSVGElement} svg
 * @param {number} grow
 * @param {string} text
 */
function choose(svg, grow, text) {
  const words = (/** @type {string} */ text) => text.match(/[\p{L}\p{N}]+/gu) ?? [];
  const said = words(text);
  const [vocabulary, sentence] = [new Set(said), ` ${said.join(" ")} `];
  const rank = (/** @type {Element} */ group) => {
    const name = words(nameOf(group));
    // A number or an "a" in a sentence is seldom a vertex.
    const isNamed = vocabulary.has(name[0] ?? "") && sentence.includes(` ${name.join(" ")} `);
    const weight = !isNamed ? 0 : /^(\d+|a)$/.test(name.join(" ")) ? 1 : 2;
    return weight + (group.matches(MARKED) ? 3 : 0);
  };
  const groups = [...svg.querySelectorAll(".badge, .vertex, .square")].filter((group) => group.querySelector("text"));
  const { x, y, width, height } = svg.viewBox.baseVal;
  const ranked = groups.map((group) => ({ group: /** @type {SVGElement} */ (group), rank: rank(group) }));
  const wanted = ranked
    .filter(({ group, rank }) => groups.length <= MOST || rank > 1 || (!svg.closest(".far") && isNear(group)))
    .sort((a, b) => b.rank - a.rank)
    .slice(0, 2 * MOST);
  /** @param {SVGElement} group */
  function isNear(group) {
    const [left, top] = labelOf(group).at;
    return Math.abs(left - x - width / 2) < width && Math.abs(top - y - height / 2) < height;
  }

  /** @type {number[][]} */
  const taken = [];
  const shown = new Set();
  for (const { group, at, origin, box } of wanted.map(({ group }) => labelOf(group))) {
    const room = box.map((side, place) => at[place % 2] + side * grow * 0.9);
    if (taken.some((other) => room[0] < other[2] && other[0] < room[2] && room[1] < other[3] && other[1] < room[3])) {
      continue;
    }
    taken.push(room);
    shown.add(group);
    group.style.setProperty("--origin", `${origin[0]}px ${origin[1]}px`);
  }
  return shown;
}

/** @param {SVGElement} group */
function labelOf(group) {
  const label = measured.get(group) ?? measure(group);
  measured.set(group, label);
  return label;
}
