// The form for a new game.

import { begin, randomBelow } from "../core/api.js";
import { attempt, button, field, fill, h, select } from "../core/dom.js";
import { openButton } from "../core/files.js";
import { gameChooser } from "../core/games.js";
import { go } from "../core/route.js";
import * as workspace from "../core/workspace.js";

const CURRENT = "current";
const TYPED = "typed";
const HUMAN = "human";

/** @param {string} board */
const boardTitle = (board) => board.replace(/^puzzle:(\d+),SEED$/, "a new puzzle on $1 vertices");

/**
 * @param {Catalogue} catalogue
 * @param {Game} game The game on the board, whose choices the form starts from.
 * @param {() => (string | null)[]} address Where a new game is shown.
 */
export function setupCard(catalogue, game, address) {
  const chooser = gameChooser(catalogue, game.ruleset);
  const first = chooser.names.selectedIndex;
  const body = h("div");
  const mine = Math.max(0, game.seats.indexOf(null));

  const draw = () => {
    const ruleset = chooser.ruleset();
    const isSame = chooser.names.selectedIndex === first;
    /** @type {[string, string][]} */
    const listed = ruleset.boards.map((board) => [board, boardTitle(board)]);
    // A listed board that has been through the editor may have other terminals, or other places for its vertices.
    const isEdited = workspace.current().undo.length > 0;
    const known = ruleset.boards.find(
      (board) => !isEdited && board === game.board.replace(/^(puzzle:\d+),\d+$/, "$1,SEED"),
    );
    /** @type {[string, string][]} */
    const own = known === game.board ? [] : [[CURRENT, `${game.board} (this board)`]];
    const boards = select([...listed, ...own, [TYPED, "another, by name…"]], isSame ? (known ?? CURRENT) : undefined);
    const typed = h("input", { type: "text", value: "grid:4x6", spellcheck: "false", autocapitalize: "off" });
    const typedField = field("Name", typed);
    typedField.hidden = true;
    boards.addEventListener("change", () => {
      typedField.hidden = boards.value !== TYPED;
    });
    const level = isSame
      ? (game.seats[1 - mine] ?? HUMAN)
      : ruleset.levels.find(({ alias }) => alias === "medium")?.name;
    /** @type {[string, string][]} */
    const named = ruleset.levels.map(({ name, alias }) => [name, alias ? `${name} (${alias})` : name]);
    const levels = select([...named, [HUMAN, "another person"]], level);
    const sides = select(
      [
        ["0", ruleset.sides[0]],
        ["1", ruleset.sides[1]],
        ["", "random"],
      ],
      String(isSame ? mine : 0),
    );
    const starts = select(
      [
        ["0", "me"],
        ["1", "my opponent"],
        ["", "random"],
      ],
      game.first === mine ? "0" : "1",
    );

    const start = async () => {
      const choose = (/** @type {HTMLSelectElement} */ control) =>
        control.value ? Number(control.value) : randomBelow(2);
      const waits = choose(starts);
      const me = ruleset.features.includes("starter") ? choose(sides) : waits;
      const name = (boards.value === TYPED ? typed.value.trim() : boards.value).replace(
        "SEED",
        String(randomBelow(10000)),
      );
      const isSameGraph = boards.value === CURRENT;
      const source = isSameGraph ? { code: game.code } : { board: name };
      const seats = [0, 1].map((side) => (side === me || levels.value === HUMAN ? null : levels.value));
      const setup = { game: chooser.ruleset().name, ...source, seats, secondStarts: me !== waits };
      await workspace.open((signal) => begin(setup, { signal }), { isSameGraph });
      go(address());
    };
    chooser.code.onkeydown = ({ key }) => void (key === "Enter" && attempt(start));
    fill(
      body,
      field("Board", boards),
      typedField,
      field("Opponent", levels),
      ruleset.features.includes("starter") && field("My side", sides),
      field("Who starts", starts),
      h(
        "div",
        { class: "row" },
        button("Start", start, { class: "primary", id: "start" }),
        openButton(chooser.ruleset),
      ),
    );
  };
  chooser.names.addEventListener("change", draw);
  draw();
  return h("details", { class: "card", id: "setup" }, h("summary", {}, "New game"), ...chooser.fields, body);
}
