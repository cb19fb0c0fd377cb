// Solving in workers: cancelling, and running out of time or memory.

import assert from "node:assert/strict";
import { visit } from "../browser/user.js";
import { ask, onSite, TOO_HARD } from "./support.js";

onSite("a move is made during a solve, and ends its worker", async (site, page) => {
  const user = await visit(page, site.url);
  await user.start(TOO_HARD);
  await page.getByRole("switch").check();
  // The first try takes a second, so it may end by itself within its grace, and keep its worker.
  await user.sees("#analysis", /positions searched in ([3-9]|\d\d) s/);
  await page.evaluate(() => {
    const { terminate } = Worker.prototype;
    Worker.prototype.terminate = function () {
      terminate.call(this);
      globalThis.hasEnded = true;
    };
  });
  await user.play(1);
  await page.waitForFunction(() => globalThis.hasEnded);
  await user.sees("#analysis", "positions searched");
  user.sawNoError();
});

onSite("more requests than workers all get their own answers", async (site, page) => {
  await visit(page, site.url);
  const sizes = [3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
  const games = await Promise.all(sizes.map((n) => ask(page, { op: "new", game: "arc-kayles", board: `cycle:${n}` })));
  assert.deepEqual(
    games.map((game) => game.vertices),
    sizes,
  );
});

onSite("running out of time gives unknown", async (site, page) => {
  await visit(page, site.url);
  const { code } = await ask(page, { op: "new", game: "arc-kayles", board: TOO_HARD.Name });
  const analysis = await ask(page, { op: "game", code, action: { do: "analyse" } }, { seconds: 1 });
  assert.deepEqual([analysis.certainty, analysis.winner], ["unknown", null]);
});

onSite(
  "running out of memory gives unknown, and loses no work",
  async (site, page) => {
    const user = await visit(page, site.url);
    await user.start({ Board: "lesson", Opponent: "human" });
    await user.play(1);
    await page.click("#setup summary");
    await page.getByLabel("Board", { exact: true }).and(page.locator("select")).selectOption("typed");
    await page.getByLabel("Name").fill("bridgit:300");
    await page.click("#start");
    await user.sees("#toast .error", "ran out of memory, so the answer is unknown");
    await user.play(2);
    assert.deepEqual(await user.moves(), ["1.e1", "2.e2"]);
    user.sawNoError();
  },
  // 40 MiB, of which the stack has 32.
  ["--js-flags=--wasm-max-mem-pages=640"],
);
