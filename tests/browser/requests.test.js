// Every answer belongs to one position or graph, and nobody moves out of turn.

import assert from "node:assert/strict";
import { RING, scenarios } from "./support.js";

const scenario = scenarios();
const MINIMAX = { Board: "lesson", Opponent: "minimax" };
const doing = (what) => (request) => request.action?.do === what;

scenario("stepping back to the computer's turn does not hand over its side", "", async (user) => {
  await user.start(MINIMAX);
  await user.edge(1);
  await user.sees(".move", "2.");
  const moves = await user.moves();
  await user.keys("ArrowLeft");
  await user.sees("#status", "the computer waits");
  assert.equal(await user.count("#board .open"), 0);
  await user.type("6");
  await user.sees("#toast .error", "not your turn");
  await user.press("Move");
  await user.sees("#status", "your turn");
  assert.deepEqual(await user.moves(), moves);
});

scenario("nothing that is done while the computer thinks takes or stops its move", "", async (user, page) => {
  await user.start(MINIMAX);
  const [play, reply] = [await user.hold(doing("type")), await user.hold(doing("reply"))];
  await user.type("1");
  await user.type("2");
  await play.release();
  await user.sees("#toast .error", "not your turn");
  await user.type("nonsense");
  await page.getByRole("switch").check();
  await user.sees("#analysis", "wins");
  assert.equal(await user.count("#board .open"), 0);
  await user.keys("ArrowLeft");
  await user.sees("#remark", "The start");
  await user.keys("ArrowRight");
  await user.sees("#status", "thinking");
  assert.deepEqual(await user.moves(), ["1.e1"]);
  await reply.release();
  await user.sees("#status", "your turn");
  assert.equal((await user.moves()).length, 2);
});

scenario("a move and a reply that fail can be retried", "", async (user) => {
  await user.start(MINIMAX);
  const [mendPlay, mendReply] = [await user.fail(doing("play")), await user.fail(doing("reply"))];
  await user.edge(1);
  await user.sees("#toast .error", "does not answer");
  mendPlay();
  await user.press("Retry");
  await user.sees("#game .failure", "does not answer");
  assert.deepEqual([await user.count("#board .open"), await user.count(".trust.thinking")], [0, 0]);
  mendReply();
  await user.press("Retry");
  await user.sees("#status", "your turn");
});

scenario("a move that was typed behind a bad one is not made for the wrong side", "", async (user) => {
  await user.start({ ...MINIMAX, Opponent: "human" });
  const typed = await user.hold(doing("type"));
  await user.type("99");
  await user.type("2");
  await typed.release();
  await user.settled();
  await user.sees("#toast .error", "e99");
  assert.deepEqual(await user.moves(), []);
});

scenario("a review goes with its line, and one that fails says so", "", async (user, page) => {
  await user.start({ ...MINIMAX, Opponent: "human" });
  await user.play(1, 2);
  for (const [leave, edge] of [
    [[], 3],
    [["Home"], 4],
  ]) {
    await user.press("Review");
    await user.sees("#review", "With best play");
    await user.keys(...leave);
    await user.settled();
    assert.ok(await page.isVisible("#review"));
    await user.play(edge);
    assert.ok(await page.isHidden("#review"));
  }
  const mend = await user.fail(doing("review"));
  await user.press("Review");
  await user.sees("#review .failure", "does not answer");
  mend();
  await user.press("Retry");
  await user.sees("#review", "With best play");
});

scenario("a hint outlives the Analyse switch, but not a move", "", async (user, page) => {
  await user.start({ ...MINIMAX, Opponent: "human" });
  let hint = await user.hold(doing("hint"));
  await user.press("Hint");
  await hint.arrived;
  await page.getByRole("switch").check();
  await hint.release();
  await user.sees("#remark", "Hint: ");
  await page.getByRole("switch").uncheck();
  assert.equal(await user.count(".edge.suggested"), 1);

  hint = await user.hold(doing("hint"));
  await user.press("Hint");
  await hint.arrived;
  await Promise.all([page.waitForEvent("requestfailed"), user.play(1)]);
  await user.sees("#remark", "Short plays e1");
  assert.equal(await user.count(".edge.suggested"), 0);
});

scenario("the old picture does not stand beside a new name", "#network", async (user, page) => {
  await user.settled();
  const before = await page.textContent("#caption");
  const report = await user.hold(doing("report"));
  await user.drop("ring.csv", RING);
  await report.arrived;
  await user.sees("#panel", "ring.csv");
  assert.equal(await user.count("#board .edge"), 0);
  assert.notEqual(await page.textContent("#caption"), before);
  await report.release();
  await user.settled();
  assert.equal(await user.count("#board .edge"), 5);
});

scenario("of two files, the one that was dropped last wins", "", async (user, page) => {
  const slow = await user.hold((request) => JSON.stringify(request).includes("slow.csv"));
  await user.drop("slow.csv", `${RING}a,c\n`);
  await slow.arrived;
  await Promise.all([page.waitForEvent("requestfailed"), user.drop("ring.csv", RING)]);
  await slow.release();
  await user.sees("#panel", "on ring.csv");
});

scenario("a board over the limit is told the limit", "", async (user, page) => {
  await page.click("#setup summary");
  await page.getByLabel("Board", { exact: true }).and(page.locator("select")).selectOption("typed");
  await page.getByLabel("Name").fill("bridgit:400");
  await page.click("#start");
  await user.sees("#toast .error", "n² may be up to 100,000; the command takes more");
});
