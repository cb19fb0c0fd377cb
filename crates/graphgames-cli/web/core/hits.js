// Which edge or vertex lies at a point of the screen.

/**
 * @param {Element | null} hit
 * @returns {Target | null}
 */
export function targetOf(hit) {
  const data = /** @type {SVGElement | null | undefined} */ (hit?.closest("[data-edge], [data-vertex]"))?.dataset;
  if (!data) return null;
  return data.edge ? { kind: "edge", id: Number(data.edge) } : { kind: "vertex", id: Number(data.vertex) };
}

/**
 * How far a point of the screen is from a path, in pixels.
 * @param {SVGGeometryElement} path
 * @param {Point} point
 */
function distanceTo(path, [x, y]) {
  const [length, toScreen] = [path.getTotalLength(), path.getScreenCTM() ?? undefined];
  const samples = Math.min(200, Math.ceil(length / 4) || 1);
  const distances = Array.from({ length: samples + 1 }, (_, sample) => {
    const on = DOMPoint.fromPoint(path.getPointAtLength((length * sample) / samples)).matrixTransform(toScreen);
    return Math.hypot(on.x - x, on.y - y);
  });
  return Math.min(...distances);
}

/**
 * The targets within reach of a point, the nearest first. An edge is as near as its line, however wide its target is.
 * @param {Point} point
 * @param {number} reach In pixels.
 */
export function targetsNear([x, y], reach) {
  /** @type {Map<Element, number>} */
  const distances = new Map();
  for (let radius = 0; radius <= reach; radius += 8) {
    for (let turn = 0; turn < (radius ? 8 : 1); turn++) {
      const angle = (turn * Math.PI) / 4;
      for (const hit of document.elementsFromPoint(x + radius * Math.cos(angle), y + radius * Math.sin(angle))) {
        if (distances.has(hit) || !targetOf(hit)) continue;
        distances.set(hit, hit.matches(".hit") ? distanceTo(/** @type {SVGPathElement} */ (hit), [x, y]) : radius);
      }
    }
  }
  return [...distances].sort((a, b) => a[1] - b[1]).map(([hit]) => /** @type {Target} */ (targetOf(hit)));
}
