// Picking a move of several vertices, one vertex at a time. It needs only the list of legal moves.

import * as board from "../core/board.js";
import { announce, button, byId, fill, h } from "../core/dom.js";

/**
 * @param {(vertices: number[]) => unknown} onMove
 * @param {AbortSignal} signal
 */
export function setPicker(onMove, signal) {
  /** @type {Game["legal"]} */
  let legal = [];
  /** @type {number[]} */
  let picked = [];
  const text = h("p", { id: "picked" });
  const playButton = button("Play", play, { class: "primary", title: "Play the picked vertices (p)" });
  const clearButton = button("Clear", clear, { title: "Clear the picked vertices (Escape)" });
  const nameOf = (/** @type {number} */ id) => board.nameOf({ kind: "vertex", id });

  /** The legal moves that hold every picked vertex. */
  const fitting = () =>
    legal.map(([move]) => [move].flat()).filter((move) => picked.every((vertex) => move.includes(vertex)));
  const whole = () => fitting().find((move) => move.length === picked.length);

  function draw() {
    const choices = [...new Set(fitting().flat())].sort((a, b) => a - b);
    board.offer(
      choices.map((id) => ({ kind: "vertex", id, name: nameOf(id), isPicked: picked.includes(id) })),
      { pick: ({ id }) => toggle(id) },
    );
    const next = whole() ? "Play, or pick more." : "Pick more.";
    const prompt = legal.length ? "Pick the vertices to delete." : "";
    fill(text, picked.length ? `Picked ${picked.map(nameOf).join(", ")}. ${next}` : prompt);
    [playButton.disabled, clearButton.disabled] = [!whole(), !picked.length];
  }

  /** @param {number} vertex */
  function toggle(vertex) {
    picked = picked.includes(vertex) ? picked.filter((other) => other !== vertex) : [...picked, vertex];
    if (whole() && fitting().length === 1) return play();
    draw();
    announce(text.textContent ?? "");
  }

  function play() {
    const move = whole();
    return move && onMove(move);
  }

  function clear() {
    if (!picked.length) return;
    picked = [];
    draw();
    announce("Nothing is picked.");
  }

  // Escape would also leave the board, where a keyboard is about to pick again.
  const keepFocus = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Escape" || !picked.length) return;
    event.stopPropagation();
    clear();
  };
  byId("board").addEventListener("keydown", keepFocus, { signal });

  return {
    element: h("div", { class: "row picker" }, text, playButton, clearButton),
    /** @type {Shortcut[]} */
    keys: [
      ["p", "Play the picked vertices", play],
      ["Escape", "Clear the picked vertices", clear],
    ],
    clear,
    /**
     * The picked vertices last until another list is offered.
     * @param {Game["legal"]} moves
     */
    offer(moves) {
      if (moves !== legal) [legal, picked] = [moves, []];
      draw();
    },
  };
}
