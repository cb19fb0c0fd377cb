// The editor, and its own history.

import assert from "node:assert/strict";
import { command, scenarios } from "./support.js";

const scenario = scenarios();
const LESSON = { Board: "lesson", Opponent: "human" };

async function join(user, ...ends) {
  for (const end of ends) await user.vertex(end);
}

const disc = (page, vertex) => page.locator(`[data-vertex="${vertex}"] .disc`).boundingBox();

async function drag(page, vertex, [x, y]) {
  const from = await disc(page, vertex);
  await page.mouse.move(from.x + from.width / 2, from.y + from.height / 2);
  await page.mouse.down();
  await page.mouse.move(x, y, { steps: 3 });
  await page.mouse.up();
}

scenario("edits flip the outcome, which names edges that are shown", "#edit", async (user, page) => {
  await user.press("Clear");
  await user.sees("#outcome", "Cut has won");
  for (const outcome of ["Whoever moves wins", "Short wins, whoever moves"]) {
    await join(user, 0, 1);
    await user.sees("#outcome", outcome);
  }
  await user.press("Undo");
  await user.sees("#outcome", "e1");
  assert.deepEqual(await page.locator(".badge").allTextContents(), ["e1"]);

  const board = await page.locator("#board").boundingBox();
  const [x, y] = [board.x + board.width / 2, board.y + 120];
  await user.vertex(0);
  await page.mouse.click(x, y);
  await user.sees("#caption", "3 vertices, 2 edges");
  await drag(page, 2, [x + 60, y + 40]);
  const moved = await disc(page, 2);
  assert.ok(Math.abs(moved.x + moved.width / 2 - x - 60) < 3);
  await user.press("Terminals");
  await join(user, 2, 1);
  await user.sees("#outcome", "Cut wins, whoever moves");
  await user.press("Delete");
  await user.vertex(0);
  await user.sees("#caption", "2 vertices, 0 edges");
});

scenario("Undo and Redo are of edits alone, and outlive other views and a reload", "#edit", async (user, page) => {
  await user.press("Clear");
  await join(user, 0, 1, 0, 1);
  await user.tab("Play");
  await user.tab("Learn");
  await user.reload();
  await user.tab("Edit");
  await user.sees("#caption", "2 vertices, 2 edges");
  await user.press("Undo");
  await user.sees("#caption", "2 vertices, 1 edge");
  await user.keys("u", "Control+z", "u", "u");
  await user.sees("#caption", "14 vertices, 25 edges");
  assert.ok(await page.getByRole("button", { name: "Undo" }).isDisabled());
  await user.keys("r", "Control+Shift+Z", "r", "r");
  await user.sees("#caption", "2 vertices, 2 edges");
  await user.sees("#outcome", "Short wins, whoever moves");
});

scenario("terminals outlive a game that has none", "", async (user, page) => {
  await user.start(LESSON);
  await user.tab("Edit");
  await user.press("Terminals");
  await user.clickOn(".vertex:not(.terminal) .target");
  await user.clickOn(".vertex:not(.terminal, .suggested) .target");
  await page.getByLabel("Game", { exact: true }).selectOption("arc-kayles");
  await user.sees("#outcome", "Grundy");
  await user.reload();
  await page.getByLabel("Game", { exact: true }).selectOption("shannon");
  await user.tab("Play");
  await user.sees("#panel", "from u to v");

  await user.start({ Game: "node-kayles", Board: "current" });
  await user.reload();
  await user.start({ Game: "shannon", Board: "current" });
  await user.sees("#panel", "from u to v");
});

scenario("moving a vertex keeps the moves, and another edit puts them aside", "", async (user, page) => {
  await user.start(LESSON);
  await user.play(1, 2);
  await user.tab("Edit");
  await drag(page, 1, [400, 200]);
  await user.tab("Play");
  await user.play(3);
  await user.tab("Edit");
  await user.press("Undo");
  await join(user, 0, 1);
  await user.sees("#toast", "under Earlier work");
  await user.tab("Play");
  assert.deepEqual(await user.moves(), []);
  await page.getByText("Earlier work").click();
  await page.getByRole("button", { name: "3 moves" }).waitFor();
  await user.tab("Edit");
  await user.press("Undo");
  await user.tab("Play");
  assert.deepEqual(await user.moves(), ["1.e1", "2.e2", "3.e3"]);
});

scenario("an edit while the server is down is kept, and is in the export", "#edit", async (user, page) => {
  await user.settled();
  const mend = await user.fail();
  await join(user, 0, 1);
  await user.sees("#outcome .failure", "does not answer");
  await user.tab("Play");
  await user.sees(".failure", "does not answer");
  await user.tab("Edit");
  await user.sees("#caption", "26 edges");
  await user.sees("#outcome .failure", "does not answer");
  mend();
  await page.getByText("Share and export").click();
  assert.equal(command("info", await user.download("Graph")).edges, 26);
  await user.press("Retry");
  await user.sees("#outcome", "wins");
});

scenario("Fit finds a vertex that was dragged out of sight", "#edit", async (user, page) => {
  const board = await page.locator("#board").boundingBox();
  await drag(page, 2, [1270, 400]);
  assert.ok((await disc(page, 2)).x > board.x + board.width);
  await user.press("Fit the board");
  const { x, width } = await disc(page, 2);
  assert.ok(x + width < board.x + board.width);
});
