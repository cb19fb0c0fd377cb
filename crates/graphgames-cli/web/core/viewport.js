// Pan and zoom by mouse, touch and buttons. It tells a tap from a drag, and lets the editor claim drags.

import { isEmbedded } from "./form.js";

/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {(point: Point, isDone: boolean) => void} Drag */

const SLOP = 6;
/** A small board is not blown up beyond this. */
const LARGEST_FIT = 1.5;
/** A board of more shapes than this is slow to paint. */
const LARGE = 600;
/** Below this scale a large board's labels cannot be read. */
const LEGIBLE = 0.42;
/** How long a gesture must rest before a large board is painted again, in milliseconds. */
const REST = 140;

export class Viewport {
  /** @type {SVGSVGElement | null} */
  svg = null;
  /** @type {Box} */
  home = { x: 0, y: 0, width: 1, height: 1 };
  /** @type {Box | null} Null while the whole board is fitted. */
  view = null;
  /** The box that the picture was last painted for. */
  painted = this.home;
  timer = 0;
  /** @type {Map<number, Point>} */
  pointers = new Map();
  /** @type {(event: PointerEvent, clicks: number) => void} */
  onTap = () => {};
  /** @type {(point: Point) => Drag | null} */
  onGrab = () => null;
  onPaint = () => {};

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    /** @type {Drag | null} */
    let drag = null;
    let hasMoved = false;
    let clicks = 0;
    // A click leaves the arrow keys to the move list.
    element.addEventListener("mousedown", (event) => {
      clicks = event.detail;
      event.preventDefault();
    });
    element.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      // So the focus is moved by hand: out of a field, whose text then counts, and into an embedded board.
      if (isEmbedded) element.focus({ preventScroll: true });
      else if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
      this.pointers.set(event.pointerId, [event.clientX, event.clientY]);
      hasMoved = this.pointers.size > 1;
      drag = hasMoved ? null : this.onGrab([event.clientX, event.clientY]);
    });
    addEventListener("pointermove", (event) => {
      const from = this.pointers.get(event.pointerId);
      /** @type {Point} */
      const to = [event.clientX, event.clientY];
      if (!from || (!hasMoved && distance(from, to) < SLOP)) return;
      hasMoved = true;
      const other = [...this.pointers].find(([id]) => id !== event.pointerId)?.[1];
      if (drag) drag(this.locate(to), false);
      else if (other) this.zoom(distance(to, other) / Math.max(1, distance(from, other)), other);
      else this.pan(to[0] - from[0], to[1] - from[1]);
      this.pointers.set(event.pointerId, to);
    });
    addEventListener("pointerup", (event) => {
      if (!this.pointers.delete(event.pointerId)) return;
      if (hasMoved) drag?.(this.locate([event.clientX, event.clientY]), true);
      else this.onTap(event, clicks);
    });
    addEventListener("pointercancel", (event) => this.pointers.delete(event.pointerId));
    const onWheel = (/** @type {WheelEvent} */ event) => {
      // The wheel belongs to the page around an embedded board.
      if (isEmbedded && !event.ctrlKey) return;
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.04 : 0.002)), [event.clientX, event.clientY]);
    };
    element.addEventListener("wheel", onWheel, { passive: false });
    new ResizeObserver(() => this.apply()).observe(element);
  }

  /**
   * Takes over a new picture. One of the same board keeps the view.
   * @param {SVGSVGElement | null} svg
   * @param {boolean} isRedrawn Whether it is the board before, changed. Nothing then moves until Fit is asked for.
   */
  attach(svg, isRedrawn) {
    const before = this.svg && this.box();
    this.svg = svg;
    if (!svg) return;
    const { x, y, width, height } = svg.viewBox.baseVal;
    if (JSON.stringify(this.home) !== JSON.stringify({ x, y, width, height })) this.view = isRedrawn ? before : null;
    this.home = { x, y, width, height };
    this.apply();
  }

  /** The box that is shown. */
  box() {
    const { x, y, width, height } = this.home;
    const [across, down] = [this.element.clientWidth, this.element.clientHeight];
    const spare = Math.max(1, Math.min(across / width, down / height) / LARGEST_FIT);
    const fitted = {
      x: x - (width * (spare - 1)) / 2,
      y: y - (height * (spare - 1)) / 2,
      width: width * spare,
      height: height * spare,
    };
    return this.view ?? fitted;
  }

  /** Pixels of the screen to one of the board. */
  scale(box = this.box()) {
    return Math.min(this.element.clientWidth / box.width, this.element.clientHeight / box.height) || 1;
  }

  isLarge() {
    return (this.svg?.childElementCount ?? 0) > LARGE || Boolean(this.svg?.firstElementChild?.matches(".merged"));
  }

  apply() {
    clearTimeout(this.timer);
    this.painted = this.box();
    const { x, y, width, height } = this.painted;
    this.svg?.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    this.svg?.style.removeProperty("transform");
    this.element.classList.toggle("far", this.isLarge() && this.scale() < LEGIBLE);
    this.element.classList.toggle("zoomed", this.view !== null);
    this.onPaint();
  }

  /** During a gesture, a large board moves as the bitmap that is already painted. */
  follow() {
    if (!this.svg || !this.isLarge()) return this.apply();
    const [from, to, scale] = [middle(this.painted), middle(this.box()), this.scale()];
    const shift = `translate(${(from[0] - to[0]) * scale}px, ${(from[1] - to[1]) * scale}px)`;
    this.svg.style.transform = `${shift} scale(${scale / this.scale(this.painted)})`;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.apply(), REST);
  }

  fit() {
    this.view = null;
    this.apply();
  }

  /**
   * From the screen to the board.
   * @param {Point} point
   * @returns {Point}
   */
  locate([left, top]) {
    const [onScreen, onBoard, scale] = [middle(this.element.getBoundingClientRect()), middle(this.box()), this.scale()];
    return [onBoard[0] + (left - onScreen[0]) / scale, onBoard[1] + (top - onScreen[1]) / scale];
  }

  /** The sides of the part of the board that is in sight, from the left one clockwise. */
  sides() {
    const { left, top, right, bottom } = this.element.getBoundingClientRect();
    return [...this.locate([left, top]), ...this.locate([right, bottom])];
  }

  /**
   * From the board to the screen.
   * @param {Point} point
   * @returns {Point}
   */
  onScreen([x, y]) {
    const [[left, top], scale] = [this.locate([0, 0]), this.scale()];
    return [(x - left) * scale, (y - top) * scale];
  }

  /**
   * @param {number} across
   * @param {number} down
   */
  pan(across, down) {
    const [box, scale] = [this.box(), this.scale()];
    this.view = { ...box, x: box.x - across / scale, y: box.y - down / scale };
    this.follow();
  }

  /**
   * @param {number} wanted
   * @param {Point} [about] The point of the screen that stays still.
   */
  zoom(wanted, about) {
    const box = this.box();
    const [x, y] = about ? this.locate(about) : middle(box);
    const size = Math.max(box.width, box.height);
    const factor = Math.min(Math.max(wanted, size / (3 * Math.max(this.home.width, this.home.height))), size / 160);
    this.view = {
      x: x - (x - box.x) / factor,
      y: y - (y - box.y) / factor,
      width: box.width / factor,
      height: box.height / factor,
    };
    this.follow();
  }

  /**
   * Pans if a point of the screen is out of sight.
   * @param {Point} point
   */
  reveal([x, y]) {
    const { left, right, top, bottom } = this.element.getBoundingClientRect();
    if (x < left || x > right || y < top || y > bottom) this.pan((left + right) / 2 - x, (top + bottom) / 2 - y);
  }
}

/**
 * @param {Point} a
 * @param {Point} b
 */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @param {Box} box */
const middle = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
