// Playing and analysing one game.

import { act, latest } from "../core/api.js";
import * as board from "../core/board.js";
import { announce, attempt, button, card, fill, h, trust } from "../core/dom.js";
import { exportCard } from "../core/export.js";
import { record, session } from "../core/route.js";
import { analysisCard } from "../play/analysis.js";
import { moveList } from "../play/moves.js";
import { setPicker } from "../play/picker.js";
import { reviewCard } from "../play/review.js";
import { setupCard } from "../play/setup.js";

/** How long an opponent may think, in seconds. */
const THINKING = 2;
/** A reply that came at once would be easy to miss. In milliseconds. */
const PAUSE = 300;

/** @param {Visit} visit */
export async function play({ params, code, catalogue, signal, panel, keys }) {
  /** @type {Game} */
  let game = await act(code ?? session.code ?? "", { do: "view" }, { signal });
  const { ruleset } = game;
  const kind = ruleset.playsEdges ? "edge" : "vertex";
  const [nextChange, nextHint] = [latest(signal), latest(signal)];
  const status = h("h2", { id: "status" });
  const remark = h("p", { id: "remark" }, ruleset.rules);
  const players = h("div", { class: "players" });
  const moves = h("div", { class: "moves", role: "group", "aria-label": "Moves" });
  const analysis = analysisCard(ruleset, params[0], signal, () => render());
  const review = reviewCard(signal, retry, listMoves);
  const picker = ruleset.playsSets ? setPicker((number) => move({ do: "play", number }), signal) : null;
  const address = () => ["play", analysis.overlay()];
  const isComputers = () => game.winner === null && game.seats[game.mover] !== null;

  function listMoves() {
    const hadFocus = moves.contains(document.activeElement);
    fill(moves, ...moveList(game, ruleset, review.mistakes, goTo));
    const here = /** @type {HTMLElement | null} */ (moves.querySelector("[aria-current]"));
    moves.scrollTop = (here?.offsetTop ?? 0) - moves.clientHeight / 2;
    if (hadFocus) here?.focus();
  }

  function render(isStep = false) {
    [session.code, session.ruleset] = [game.code, game.ruleset];
    record([...address(), game.code], isStep);
    const isMine = game.winner === null && !isComputers() && game.seats.some(Boolean);
    fill(status, game.status, isMine && h("span", { class: "quiet" }, " · your turn"));
    const seat = (/** @type {number} */ side) =>
      h(
        "div",
        { class: `player side${side}${(game.winner ?? game.mover) === side ? " active" : ""}` },
        h("strong", {}, ruleset.sides[side]),
        game.seats[side] ?? (game.seats[1 - side] ? "you" : "a person"),
      );
    fill(players, seat(0), seat(1));
    board.show(game.picture);
    offerMoves();
    listMoves();
    nextHint();
    analysis.follow(game);
  }

  function offerMoves(legal = game.legal) {
    document.body.dataset.turn = `${ruleset.partisan ? "partisan" : "impartial"}${game.mover}`;
    if (picker) return picker.offer(legal);
    board.offer(
      legal.map(([id, name]) => ({ kind, id: Number(id), name })),
      ({ id }) => move({ do: "play", number: id }),
    );
  }

  /** @param {object} action */
  async function move(action) {
    const signal = nextChange();
    offerMoves([]);
    try {
      game = await act(game.code, action, { signal });
    } finally {
      if (!signal.aborted) offerMoves();
    }
    moved(true);
    await replies(signal);
  }

  /** @param {boolean} isStep */
  function moved(isStep) {
    const { name, player } = game.nodes[game.current];
    const said = `${ruleset.sides[player]} plays ${name}${game.reason ? `: ${game.reason.text}` : ""}.`;
    fill(remark, game.reason && trust(game.reason.proved ? "proved" : "heuristic"), said);
    announce(`${said} ${game.status}.`);
    render(isStep);
    if (game.winner !== null) attempt(() => review.run(game));
  }

  /** @param {AbortSignal} signal */
  async function replies(signal, isForced = false) {
    for (let isDue = isForced || isComputers(); isDue; isDue = isComputers()) {
      offerMoves([]);
      fill(status, game.status, trust("thinking"));
      const pause = new Promise((resolve) => setTimeout(resolve, PAUSE));
      try {
        const [reply] = await Promise.all([act(game.code, { do: "reply" }, { signal, seconds: THINKING }), pause]);
        signal.throwIfAborted();
        game = reply;
      } catch (error) {
        if (!signal.aborted) render();
        throw error;
      }
      moved(false);
    }
  }

  /** @param {number | null} node */
  async function goTo(node) {
    if (node === null) return;
    game = await act(game.code, { do: "goTo", node }, { signal: nextChange() });
    const { name, ply } = game.nodes[game.current];
    const said = name ? `After move ${ply}, ${name}.` : "The start of the game.";
    fill(remark, said);
    announce(`${said} ${game.status}.`);
    render();
  }

  /** @param {number} mistake */
  async function retry(mistake) {
    await goTo(game.nodes[mistake].parent);
    fill(
      remark,
      `${ruleset.sides[game.mover]} can win from here. Find a better move than ${game.nodes[mistake].label}.`,
    );
  }

  /** Back to a person's last turn. */
  function undo() {
    const before = (/** @type {number} */ node) => game.nodes[node].parent;
    let node = game.current;
    while (node !== 0 && game.seats[game.nodes[node].player] && game.seats.includes(null)) node = before(node) ?? 0;
    return goTo(before(node));
  }

  function last() {
    let node = game.current;
    for (let ahead = game.nodes[node].ahead; ahead !== null; ahead = game.nodes[node].ahead) node = ahead;
    return node;
  }

  async function hint() {
    fill(remark, trust("thinking"));
    const found = await act(game.code, { do: "hint" }, { signal: nextHint(), seconds: THINKING }).catch((error) => {
      if (error.name !== "AbortError") fill(remark);
      throw error;
    });
    const said = `Hint: ${found.name}, because ${found.reason}.`;
    fill(remark, trust(found.proved ? "proved" : "heuristic"), said);
    announce(said);
    picker?.clear();
    for (const id of [found.number].flat()) board.mark({ kind, id }, "suggested");
  }

  const typed = h("input", {
    type: "text",
    "aria-label": "Type a move",
    placeholder: picker ? "Type a b c" : "Type a move",
    autocapitalize: "off",
  });
  typed.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !typed.value.trim()) return;
    attempt(() => move({ do: "type", text: typed.value }));
    typed.value = "";
  });
  const setup = setupCard(catalogue, game, address);
  /** @type {[string, string, string, () => unknown][]} */
  const steps = [
    ["⇤", "Home", "To the start", () => goTo(0)],
    ["←", "ArrowLeft", "One move back", () => goTo(game.nodes[game.current].parent)],
    ["→", "ArrowRight", "One move on", () => goTo(game.nodes[game.current].ahead)],
    ["⇥", "End", "To the end", () => goTo(last())],
  ];
  /** @type {[string, string, string, () => unknown][]} */
  const actions = [
    ["Undo", "u", "Undo your last move", undo],
    ["Hint", "h", "Show a hint", hint],
    ["Move", "c", "Let the computer make this move", () => replies(nextChange(), true)],
    ["Review", "r", "Review the moves so far", () => review.run(game)],
  ];
  const openSetup = () => {
    setup.open = true;
    setup.querySelector("select")?.focus();
  };
  keys.push(
    ...[...steps, ...actions].map(([, key, about, run]) => /** @type {Shortcut} */ ([key, about, run])),
    ...(picker?.keys ?? []),
    ["a", "Analysis on or off", analysis.toggle],
    ["m", "Type a move", () => typed.focus()],
    ["g", "New game", openSetup],
  );
  const between = game.terminals ? `, from ${game.terminals[0]} to ${game.terminals[1]}` : "";
  fill(
    panel,
    card(
      "",
      h("p", { class: "quiet" }, `${ruleset.title} on ${game.board}${between}`),
      players,
      status,
      picker?.element,
      remark,
      h(
        "div",
        { class: "row even" },
        ...actions.map(([label, key, about, run]) => button(label, run, { title: `${about} (${key})` })),
      ),
    ),
    setup,
    review.element,
    card(
      "",
      moves,
      h(
        "div",
        { class: "row" },
        ...steps.map(([label, , about, run]) => button(label, run, { class: "icon", "aria-label": about })),
        typed,
      ),
    ),
    analysis.element,
    exportCard(catalogue, () => ({ code: game.code, overlay: analysis.overlay() }), true),
  );
  render();
  if (game.winner !== null) attempt(() => review.run(game));
  if (game.nodes[game.current].children.length === 0) attempt(() => replies(nextChange()));
}
