// Playing without a mouse.

import assert from "node:assert/strict";
import { scenarios } from "./support.js";

const scenario = scenarios();
const BRIDGIT = { Board: "bridgit:4", Opponent: "human" };

scenario("the keyboard alone plays, and moves are announced", "", async (user, page) => {
  await user.keys("?");
  await user.sees("dialog[open]", "Show a hint");
  await user.isAccessible();
  await user.keys("Escape", "t", "b", "ArrowRight", "ArrowUp", "Enter");
  await user.sees("#announcer", "Cut plays");
  await user.keys("Escape", "a", "ArrowLeft");
  await user.sees("#remark", "After move 1");
  await user.sees("#analysis", "wins");
  assert.equal(await page.getAttribute("html", "data-theme"), "dark");
});

scenario("the cursor stays where it was after a move", "", async (user, page) => {
  await user.start(BRIDGIT);
  await user.keys("b", "n", "n", "n");
  const cursor = page.locator("#board .cursor");
  const before = await cursor.boundingBox();
  await user.keys("Enter");
  await user.sees(".move", "1.e3");
  assert.ok(await cursor.isVisible());
  assert.deepEqual(await cursor.boundingBox(), before);
  await user.keys("ArrowLeft");
  const after = await cursor.boundingBox();
  assert.ok(after.x < before.x && Math.hypot(after.x - before.x, after.y - before.y) < 200);
});

scenario("quick key presses all count, however slow the server is", "", async (user, page) => {
  await user.start(BRIDGIT);
  const quickly = async (...keys) => {
    const all = await user.hold(() => true);
    await user.keys(...keys);
    await all.release();
  };
  await quickly("b", "n", "Enter", "n", "Enter", "n", "Enter", "Enter", "Escape");
  await user.sees(".move", "3.e3");
  await quickly("ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowRight");
  await user.settled();
  await user.sees("#remark", "After move 1");
  await quickly("End", "c", "c");
  await user.sees(".move", "5.");
  await user.tab("Learn");
  await quickly("ArrowRight", "ArrowRight", "ArrowRight");
  await page.waitForURL(/#learn\/4$/);
  await user.ready();
});

scenario("Hint and Move are off once the game is over", "", async (user, page) => {
  await user.start({ Board: "typed", Name: "path:2", Opponent: "human" });
  await user.play(1);
  await user.keys("h", "c");
  await user.settled();
  await user.sees("#remark", "Short plays e1");
  for (const name of ["Hint", "Move"]) assert.ok(await page.getByRole("button", { name, exact: true }).isDisabled());
  assert.equal(await user.count("#toast .error"), 0);
});
