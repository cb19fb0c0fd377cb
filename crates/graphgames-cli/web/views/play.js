// Playing and analysing one game. It shows what `Turns` decides.

import * as board from "../core/board.js";
import { announce, attempt, button, fill, h, once, toast, trust } from "../core/dom.js";
import { exportCard } from "../core/export.js";
import { isEmbedded } from "../core/form.js";
import { recentCard } from "../core/recent.js";
import { record } from "../core/route.js";
import * as workspace from "../core/workspace.js";
import { analysisCard } from "../play/analysis.js";
import { puzzleControls } from "../play/embedded.js";
import { hints } from "../play/hint.js";
import { lastTurn, lineEnd, moveList } from "../play/moves.js";
import { setPicker } from "../play/picker.js";
import { isAgainstProof } from "../play/proof.js";
import { reviewCard } from "../play/review.js";
import { setupCard } from "../play/setup.js";
import { Turns } from "../play/turns.js";

/** @typedef {[label: string, key: string, about: string, run: () => unknown]} Control */

/** @param {Visit} visit */
export async function play({ params, catalogue, signal, panel, keys }) {
  const turns = new Turns(await workspace.game(), signal, { onPosition, onTurn });
  signal.throwIfAborted();
  const { ruleset, seats, terminals, board: boardName } = turns.game;
  const kind = ruleset.playsEdges ? "edge" : "vertex";
  const status = h("h2", { id: "status" });
  const trouble = h("div");
  const remark = h("div", { id: "remark" }, ruleset.rules);
  const players = h("div", { class: "players" });
  const moves = h("div", { class: "moves", role: "group", "aria-label": "Moves" });
  const analysis = analysisCard(ruleset, isEmbedded ? undefined : params[0], signal, () => drawBoard(), showPicture);
  const review = reviewCard(signal, retry, listMoves);
  const picker = ruleset.playsSets ? setPicker((number) => turns.move({ do: "play", number }), signal) : null;
  const hint = hints(remark, kind, signal, () => picker?.clear());
  const puzzle = isEmbedded ? puzzleControls(turns) : null;
  const address = () => ["play", analysis.overlay()];

  /** @param {Picture} picture */
  function showPicture(picture) {
    board.show(picture);
    hint.mark();
  }

  function drawBoard(isStep = false) {
    record(address(), { isStep, node: turns.game.current });
    showPicture(turns.game.picture);
    analysis.follow(turns.game);
  }

  function listMoves() {
    const hadFocus = moves.contains(document.activeElement);
    fill(moves, ...moveList(turns.game, ruleset, review.mistakes, (node) => turns.step(() => node)));
    const here = /** @type {HTMLElement | null} */ (moves.querySelector("[aria-current]"));
    moves.scrollTop = (here?.offsetTop ?? 0) - moves.clientHeight / 2;
    if (hadFocus) here?.focus();
  }

  /** @param {import("../play/turns.js").Cause} [cause] None for the position that the view opens on. */
  function onPosition(cause) {
    const { game } = turns;
    const { name, player, ply } = game.nodes[game.current];
    hint.drop();
    if (cause) {
      const place = name ? `After move ${ply}, ${name}.` : "The start of the game.";
      const move = `${ruleset.sides[player]} plays ${name}${game.reason ? `: ${game.reason.text}` : ""}.`;
      const said = cause === "step" ? place : move;
      fill(remark, game.reason && trust(game.reason.proved ? "proved" : "heuristic"), said);
      announce(`${said} ${game.status}.`);
    }
    // A message about an earlier position, and its Retry, go with it.
    if (cause && cause !== "reply") toast("");
    const seat = (/** @type {number} */ side) =>
      h(
        "div",
        { class: `player side${side}${(game.winner ?? game.mover) === side ? " active" : ""}` },
        h("strong", {}, ruleset.sides[side]),
        seats[side] && isAgainstProof() ? "the proof" : (seats[side] ?? (seats[1 - side] ? "you" : "a person")),
      );
    fill(players, seat(0), seat(1));
    drawBoard(cause === "move" || (cause === "reply" && !seats[player]));
    listMoves();
    (puzzle ?? review).follow(game);
  }

  /** @param {HTMLElement} [failure] Why the computer's move did not come. */
  function onTurn(failure) {
    const { game, turn } = turns;
    const aside = (/** @type {string} */ text) => h("span", { class: "quiet" }, ` · ${text}`);
    fill(
      status,
      game.status,
      turn === "person" && seats.some(Boolean) && aside("your turn"),
      turn === "paused" && aside("the computer waits for → or Move"),
      turn === "thinking" && !failure && trust("thinking"),
    );
    fill(trouble, failure).hidden = !failure;
    [hintButton.disabled, moveButton.disabled] = [turn !== "person", !turns.canDelegate];
    document.body.dataset.turn = `${ruleset.features.includes("starter") ? "partisan" : "impartial"}${game.mover}`;
    const legal = turn === "person" ? game.legal : [];
    if (picker) return picker.offer(legal);
    board.offer(
      legal.map(([id, name]) => ({ kind, id: Number(id), name })),
      { pick: ({ id }) => turns.move({ do: "play", number: id }) },
    );
  }

  /** @param {number} mistake */
  async function retry(mistake) {
    const { parent, player, label } = turns.game.nodes[mistake];
    await turns.step(() => parent);
    signal.throwIfAborted();
    hint.drop();
    fill(remark, `${ruleset.sides[player]} can win from here. Find a better move than ${label}.`);
    panel.scrollTop = 0;
  }

  /** @param {(game: Game) => unknown} task It is done after the moves that were asked for before it. */
  const inTurn = (task) => async () => {
    const game = await workspace.game();
    if (!signal.aborted) task(game);
  };

  const typed = h("input", {
    type: "text",
    "aria-label": "Type a move",
    placeholder: picker ? "Type a b c" : "Type a move",
    autocapitalize: "off",
  });
  typed.addEventListener("keydown", (event) => {
    const text = typed.value;
    if (event.key !== "Enter" || !text.trim()) return;
    typed.value = "";
    attempt(() => turns.move({ do: "type", text }));
  });
  const setup = setupCard(catalogue, turns.game, address);
  /** @type {Control[]} */
  const steps = [
    ["⇤", "Home", "To the start", () => turns.step(() => 0)],
    ["←", "ArrowLeft", "One move back", () => turns.step(({ nodes, current }) => nodes[current].parent)],
    ["→", "ArrowRight", "One move on", () => turns.step(({ nodes, current }) => nodes[current].ahead)],
    ["⇥", "End", "To the end", () => turns.step(lineEnd)],
  ];
  /** @type {Control[]} */
  const actions = [
    ["Undo", "u", "Undo your last move", () => turns.step(lastTurn)],
    ["Hint", "h", "Show a hint", inTurn((game) => turns.turn === "person" && hint.ask(game))],
    ["Move", "c", "Let the computer make this move", () => turns.delegate()],
    ["Review", "r", "Review the moves so far", inTurn(showReview)],
  ];
  /** @param {Game} game */
  function showReview(game) {
    review.run(game);
    review.element.scrollIntoView({ block: "nearest" });
  }
  const buttons = actions.map(([label, key, about, run]) => button(label, run, { title: `${about} (${key})` }));
  const [, hintButton, moveButton] = buttons;
  once(moveButton);
  if (puzzle) {
    keys.push(...puzzle.keys, ...(picker?.keys ?? []));
    fill(panel, h("div", { class: "card", id: "game" }, status, puzzle.element, picker?.element, trouble));
    onPosition();
    return turns.settle();
  }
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
  const between = terminals ? `, from ${terminals[0]} to ${terminals.slice(1).join(" and ")}` : "";
  fill(
    panel,
    h(
      "div",
      { class: "card", id: "game" },
      h("p", { class: "quiet about" }, `${ruleset.title} on ${boardName}${between}`),
      players,
      status,
      trouble,
      picker?.element,
      remark,
      h(
        "div",
        { class: "row steps" },
        ...steps.map(([label, , about, run]) => button(label, run, { class: "icon", "aria-label": about })),
        typed,
      ),
      h("div", { class: "row even" }, ...buttons),
      moves,
    ),
    setup,
    review.element,
    analysis.element,
    exportCard(catalogue, () => ({ screen: { view: "play", overlay: analysis.overlay() } }), {
      isGame: true,
      hasSgf: turns.game.hasSgf,
    }),
    recentCard(),
  );
  onPosition();
  turns.settle();
}
