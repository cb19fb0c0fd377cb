// The work outlives Back, reloads, other views and a server that is down.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { command, RING, scenarios } from "./support.js";

const scenario = scenarios();
const BRIDGIT = { Board: "bridgit:4", Opponent: "human" };
const BLANK = '<link rel="icon" href="icon.svg">';

scenario("Back moves within the tree, and loses no variation", "", async (user) => {
  await user.start(BRIDGIT);
  await user.play(1, 2, 3, 4);
  await user.keys("u", "u");
  await user.sees("#remark", "After move 2");
  await user.play(10, 11);
  await user.back();
  await user.sees(".move[aria-current]", "3.e10");
  await user.back();
  await user.play(20);
  const tree = ["1.e1", "2.e2", "3.e3", "3.e10", "4.e11", "3.e20", "4.e4"];
  assert.deepEqual(await user.moves(), tree);
  await user.reload();
  assert.deepEqual(await user.moves(), tree);
});

// The old page goes on until the server has answered the reload.
for (const [name, begin, place, last] of [
  ["a move", (user) => user.edge(3), "3.e3", ["3.e3"]],
  ["a step", (user) => user.keys("ArrowLeft"), "1.e1", []],
]) {
  scenario(`${name} that is made while a reload is under way is kept, in the same work`, "", async (user, page) => {
    await user.start(BRIDGIT);
    await user.play(1, 2);
    const [change, address] = [await user.hold(() => true), page.url()];
    await begin(user);
    await change.arrived;
    const answerLate = async (route) => {
      await change.release();
      while (page.url() === address) await sleep(10);
      await route.fallback();
    };
    await page.route(address.split("#")[0], answerLate, { times: 1 });
    await user.reload();
    assert.ok((await page.textContent(".move[aria-current]")).startsWith(place));
    await user.keys("End");
    await user.settled();
    await user.play(9);
    await user.back();
    await user.back();
    await user.settled();
    assert.deepEqual(await user.moves(), ["1.e1", "2.e2", ...last, `${3 + last.length}.e9`]);
  });
}

scenario("a link that loads only on a reload is not taken for the page before it", "", async (user, page) => {
  await user.start(BRIDGIT);
  await user.play(1);
  const link = page.url();
  await user.play(2);
  await page.goto("about:blank");
  await page.route(link.split("#")[0], (route) => route.fulfill({ contentType: "text/html", body: BLANK }), {
    times: 1,
  });
  await page.goto(link);
  await user.reload();
  assert.deepEqual(await user.moves(), ["1.e1"]);
});

scenario("a game and the lesson's step outlive a reload in another view", "", async (user, page) => {
  await user.start({ ...BRIDGIT, Board: "bridgit:6" });
  await user.play(1, 2);
  await user.tab("Learn");
  await user.keys("ArrowRight");
  await page.waitForURL(/#learn\/2$/);
  await user.ready();
  const step = await page.textContent("#panel h2");
  for (const view of ["Map", "Learn"]) {
    await user.tab(view);
    await user.reload();
    await user.tab("Play");
    await user.sees("#panel", "on bridgit:6");
    assert.deepEqual(await user.moves(), ["1.e1", "2.e2"]);
  }
  await user.reload();
  await user.tab("Learn");
  assert.equal(await page.textContent("#panel h2"), step);
});

scenario("a graph too large for an address outlives a reload", "", async (user, page) => {
  // Names that do not compress make a share code of megabytes from few vertices.
  const name = () => Buffer.from(crypto.getRandomValues(new Uint8Array(75))).toString("hex");
  const edges = Array.from({ length: 10_050 }, () => `v${name()},w${name()}`);
  await user.drop("wide.csv", `source,target\n${edges.join("\n")}\n`);
  await user.sees("#panel", "on wide.csv");
  await user.reload();
  await user.sees("#panel", "on wide.csv");
  assert.match(page.url(), /#play$/);
  await page.getByText("Share and export").click();
  await user.press("Copy link");
  await user.sees("#toast .error", "A link takes up to 1,000,000 characters");
});

scenario("a file that is opened in one view is the graph of the others", "#map", async (user) => {
  await user.drop("ring.csv", RING);
  await user.sees("#panel h2", "ring.csv");
  for (const view of ["Network", "Play", "Map"]) {
    await user.tab(view);
    await user.sees("#panel", "ring.csv");
  }
  await user.press("The world");
  await user.sees("#caption", "territory");
  await user.tab("Network");
  await user.sees("#panel", "ring.csv");
});

scenario("Back while the server is down loses nothing, and can be retried", "", async (user) => {
  await user.start(BRIDGIT);
  await user.play(1, 2, 3);
  const mend = await user.fail();
  await user.back();
  await user.sees(".failure", "does not answer");
  await user.isAccessible();
  mend();
  await user.press("Retry");
  await user.sees(".move[aria-current]", "2.e2");
  assert.deepEqual(await user.moves(), ["1.e1", "2.e2", "3.e3"]);
});

scenario("a link is a snapshot, and opening one keeps the work before it", "", async (user, page) => {
  await user.start(BRIDGIT);
  await user.play(6);
  const link = page.url();
  await user.play(7);
  assert.ok(command("solve", "shannon", link).winning_moves.short.includes(7));
  const other = await user.newTab(link);
  assert.deepEqual(await other.moves(), ["1.e6"]);
  await other.page.getByText("Earlier work").click();
  await other.page.getByRole("button", { name: "2 moves" }).click();
  await other.sees(".move", "2.e7");

  await page.goto(link.slice(0, -9));
  await user.sees("#toast", "damaged");
  await user.ready();
  assert.deepEqual(await user.moves(), ["1.e6", "2.e7"]);
});

// Made by the first release: e1 and e2 on the board `lesson`.
const RELEASED =
  "gg1_eJwljEsKwzAMRO8yaxWSdOerBC9Eq3zAlovkZFN699rJZkDvzeiLpVjmioDV-LOtnMUfPUE4xXwvijASLhTgG6s2RNAbJHG_7iqWd-XkCPNAz0hYdvN6bYrV1nDh2q0eKVGP2Jm8EQZCLqd02bZjpHmkKTb9OsxE25OJwJtw606_PyA6OkI";

scenario("released links open", "", async (user) => {
  for (const [hash, selector, text] of [
    [`#${RELEASED}`, ".move", "2.e2"],
    [`#play/trees/${RELEASED}`, "#analysis", "wins"],
    [`#edit/${RELEASED}`, "#caption", "4 vertices, 6 edges"],
    [`#map/shell/1/0/${RELEASED}`, "#caption", "The 1-shell of s"],
    [`#network/reinforce/${RELEASED}`, "#panel", "lesson"],
  ]) {
    const other = await user.newTab(user.page.url().split("#")[0] + hash);
    await other.sees(selector, text);
    await other.page.close();
  }
});
