// A graph that is being edited, and its picture. Dragging needs a picture that is made here, without the server.

import { shape } from "../core/dom.js";

const FAN = 34;
const MARGIN = 70;

export class Sketch {
  /**
   * @param {StoredGraph} graph
   * @param {number[] | null} terminals
   */
  constructor(graph, terminals) {
    this.graph = graph;
    this.terminals = terminals;
  }

  /** The box that holds every vertex. */
  frame() {
    const range = (/** @type {number} */ axis, /** @type {number} */ least) => {
      const values = this.graph.points.map((point) => point[axis]);
      const [low, high] = values.length ? [Math.min(...values), Math.max(...values)] : [0, 0];
      const size = Math.max(least, high - low + 2 * MARGIN);
      return [(low + high - size) / 2, size];
    };
    const [[x, width], [y, height]] = [range(0, 700), range(1, 500)];
    return `${x} ${y} ${width} ${height}`;
  }

  /**
   * A point of a box with room around it.
   * @param {import("../core/viewport.js").Box} box
   */
  freeSpot({ x, y, width, height }) {
    /** @type {Point[]} */
    const spots = Array.from({ length: 63 }, (_, n) => [
      x + (width * (1 + (n % 9))) / 10,
      y + (height * (1 + Math.floor(n / 9))) / 8,
    ]);
    const room = (/** @type {Point} */ [u, v]) =>
      Math.min(120, ...this.graph.points.map(([a, b]) => Math.hypot(a - u, b - v)));
    return spots.sort((a, b) => room(b) - room(a))[0];
  }

  /** @param {number} vertex */
  name(vertex) {
    return this.graph.labels?.[vertex] ?? this.graph.vertices[vertex];
  }

  /** @param {Point} point */
  addVertex([x, y]) {
    const { vertices, labels, points } = this.graph;
    const taken = new Set([...vertices, ...(labels ?? [])]);
    let number = 0;
    const name = () => "abcdfghijkmnpqruvwxyz"[number] ?? `v${number}`;
    while (taken.has(name())) number++;
    labels?.push(null);
    points.push([Math.round(x), Math.round(y)]);
    return vertices.push(name()) - 1;
  }

  /** @param {Target} target */
  remove({ kind, id }) {
    const { graph, terminals } = this;
    if (kind === "edge") return void graph.edges.splice(id - 1, 1);
    if (terminals?.includes(id)) throw new Error("that is a terminal; make another vertex the terminal first");
    const shift = (/** @type {number} */ vertex) => vertex - Number(vertex > id);
    for (const list of [graph.vertices, graph.labels, graph.points]) list?.splice(id, 1);
    graph.edges = graph.edges.filter((ends) => !ends.includes(id)).map(([a, b]) => [shift(a), shift(b)]);
    this.terminals = terminals?.map(shift) ?? null;
  }

  /** Everything that can be picked. */
  targets() {
    const { vertices, edges } = this.graph;
    /** @type {(Target & {name: string})[]} */
    const targets = vertices.map((_, id) => ({ kind: "vertex", id, name: this.name(id) }));
    for (const [place, [a, b]] of edges.entries()) {
      targets.push({ kind: "edge", id: place + 1, name: `e${place + 1} (${this.name(a)}–${this.name(b)})` });
    }
    return targets;
  }

  /** The path of each edge, and the point on it for its number. Parallel edges fan out. */
  curves() {
    const { edges, points } = this.graph;
    const key = (/** @type {number[]} */ [a, b]) => `${Math.min(a, b)} ${Math.max(a, b)}`;
    const [counts, seen, middles] = [new Map(), new Map(), new Set()];
    for (const ends of edges) counts.set(key(ends), (counts.get(key(ends)) ?? 0) + 1);
    return edges.map(([a, b]) => {
      const copy = (seen.get(key([a, b])) ?? 0) + 1;
      seen.set(key([a, b]), copy);
      const [[x, y], [u, v]] = [points[Math.min(a, b)], points[Math.max(a, b)]];
      const reach = 40 + 26 * copy;
      if (a === b) {
        return { d: `M${x} ${y}c${-reach * 0.7} ${-reach} ${reach * 0.7} ${-reach} 0 0`, at: [x, y - reach * 0.75] };
      }
      const bulge = (2 * FAN * (copy - (counts.get(key([a, b])) + 1) / 2)) / (Math.hypot(u - x, v - y) || 1);
      const [p, q] = [(x + u) / 2 - (v - y) * bulge, (y + v) / 2 + (u - x) * bulge];
      const middle = `${Math.round((x + 2 * p + u) / 80)} ${Math.round((y + 2 * q + v) / 80)}`;
      // The diagonals of a square share their middle.
      const t = middles.has(middle) ? 0.3 : 0.5;
      middles.add(middle);
      const along = (/** @type {number[]} */ ...[from, by, to]) =>
        (1 - t) ** 2 * from + 2 * t * (1 - t) * by + t ** 2 * to;
      return { d: `M${x} ${y}Q${p} ${q} ${u} ${v}`, at: [along(x, p, u), along(y, q, v)] };
    });
  }

  /** @param {number | null} chosen The vertex that a new edge will start from. */
  draw(chosen) {
    const curves = this.curves();
    const edges = curves.map(({ d }, place) =>
      shape(
        "g",
        { class: "edge", "data-edge": place + 1 },
        shape("path", { class: "line", d }),
        shape("path", { class: "hit", d }),
      ),
    );
    const badges = curves.map(({ at }, place) => {
      const text = `e${place + 1}`;
      const width = 7 * text.length + 9;
      return shape(
        "g",
        { class: "badge", "data-edge": place + 1, transform: `translate(${at})` },
        shape("rect", { class: "plate", x: -width / 2, y: -8, width, height: 16, rx: 8 }),
        shape("text", { class: "number", y: 4, "font-size": 11 }, text),
      );
    });
    const vertices = this.graph.points.map(([x, y], id) => {
      const [name, isTerminal] = [this.name(id), this.terminals?.includes(id)];
      const isShort = name.length <= 3;
      const radius = isShort ? 16 : 8;
      const roles = `vertex${isTerminal ? " terminal" : ""}${id === chosen ? " suggested" : ""}`;
      return shape(
        "g",
        { class: roles, "data-vertex": id, transform: `translate(${x} ${y})` },
        (isTerminal || id === chosen) && shape("circle", { class: "ring", r: radius + 4 }),
        shape("circle", { class: "disc", r: radius }),
        shape("circle", { class: "target", r: 22 }),
        shape("text", { class: isShort ? "name" : "label", y: isShort ? 4.7 : 25, "font-size": 13 }, name),
      );
    });
    return /** @type {SVGSVGElement} */ (
      shape("svg", { class: "board", viewBox: this.frame() }, ...edges, ...badges, ...vertices)
    );
  }

  /**
   * Moves a vertex, in the graph and in its picture.
   * @param {SVGSVGElement} svg
   * @param {number} vertex
   * @param {Point} point
   */
  move(svg, vertex, [x, y]) {
    this.graph.points[vertex] = [Math.round(x), Math.round(y)];
    svg.querySelector(`[data-vertex="${vertex}"]`)?.setAttribute("transform", `translate(${x} ${y})`);
    for (const [place, { d, at }] of this.curves().entries()) {
      if (!this.graph.edges[place].includes(vertex)) continue;
      for (const path of svg.children[place].children) path.setAttribute("d", d);
      svg.children[this.graph.edges.length + place].setAttribute("transform", `translate(${at})`);
    }
  }
}
