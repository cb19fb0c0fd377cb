// The editor, and its own history.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { cells, saved } from "./downloads.js";
import { BACKBONE, command, PHONE, scenarios } from "./support.js";

const scenario = scenarios();
const LESSON = { Board: "lesson", Opponent: "human" };

async function join(user, ...ends) {
  for (const end of ends) await user.vertex(end);
}

/** Found and measured in one step, since an edit's answer may redraw the board in between. */
async function disc(page, vertex) {
  const measure = (selector) => document.querySelector(selector)?.getBoundingClientRect().toJSON();
  return (await page.waitForFunction(measure, `[data-vertex="${vertex}"] .disc`)).jsonValue();
}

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
  await user.sees("#caption", /2 vertices, 1 edge$/);
  assert.deepEqual(await page.locator("#board .badge").allTextContents(), ["e1"]);

  const board = await page.locator("#board").boundingBox();
  const [x, y] = [board.x + board.width / 2, board.y + 120];
  await user.vertex(0);
  await page.mouse.click(x, y);
  await user.sees("#caption", "3 vertices, 2 edges");
  await drag(page, 2, [x + 60, y + 40]);
  await user.settled();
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
  await user.clickOn(".vertex:not(.terminal, .picked) .target");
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
  await user.sees(".failure", "does not answer");
  mend();
  await user.reload();
  await user.sees("#caption", "26 edges");
  await page.getByText("Share and export").click();
  assert.equal(command("info", await user.download("Graph")).edges, 26);
  await user.sees("#outcome", "wins");
});

scenario("a vertex cannot be dragged out of sight, or onto another", "#edit", async (user, page) => {
  const board = await page.locator("#board").boundingBox();
  await drag(page, 2, [1270, 400]);
  await user.settled();
  const { x, width } = await disc(page, 2);
  assert.ok(x + width < board.x + board.width);
  const other = await disc(page, 5);
  await drag(page, 2, [other.x + other.width / 2, other.y + other.height / 2]);
  await user.settled();
  const near = await disc(page, 2);
  assert.ok(Math.hypot(near.x - other.x, near.y - other.y) > other.width);
});

async function exported(page, format) {
  if (!(await page.locator("details[open] #export-notes").count())) await page.getByText("Share and export").click();
  await page.getByLabel("Graph format").selectOption(format);
  return saved(page, "Graph");
}
const nodesOf = async (page) => JSON.parse((await exported(page, "json")).text).nodes;
const placeOf = (page, name) =>
  page.$$eval(
    ".vertex",
    (all, name) => Number(all.find((one) => one.textContent.startsWith(name)).dataset.vertex),
    name,
  );

scenario("an edit keeps the geography, and a dragged site moves on the globe", "#edit", async (user, page) => {
  await user.drop("backbone.graphml", readFileSync(BACKBONE, "utf8"));
  await user.sees("#caption", "26 edges");
  const [before, places] = [await nodesOf(page), await Promise.all([0, 5, 9].map((vertex) => disc(page, vertex)))];
  await join(user, await placeOf(page, "Dublin"), await placeOf(page, "Paris"));
  await user.sees("#caption", "27 edges");
  assert.deepEqual(await nodesOf(page), before);
  for (const [which, vertex] of [0, 5, 9].entries())
    assert.ok(Math.abs((await disc(page, vertex)).x - places[which].x) < 1);
  await user.tab("Network");
  await user.press("Reinforce");
  await user.sees("#list-plan", "Length (km)");
  const plan = await cells(page, "#list-plan");
  assert.deepEqual(plan.find(([a, b]) => [a, b].sort().join() === "Berlin,Copenhagen")[2], "355.5");

  await user.tab("Edit");
  const [madrid, rome, paris] = await Promise.all(["Madrid", "Rome", "Paris"].map((name) => placeOf(page, name)));
  const [east, north] = [await disc(page, rome), await disc(page, paris)];
  await drag(page, madrid, [east.x + east.width / 2, north.y + north.height / 2]);
  await user.settled();
  const after = await nodesOf(page);
  assert.deepEqual(after.toSpliced(madrid, 1), before.toSpliced(madrid, 1));
  const [[lon, lat], [romeLon], [, parisLat]] = [madrid, rome, paris].map((site) => [
    after[site].Longitude,
    after[site].Latitude,
  ]);
  assert.ok(Math.abs(lon - romeLon) < 2 && Math.abs(lat - parisLat) < 1.5, `${lon} ${lat}`);
});

scenario("a graph with no coordinates is given none, and stays where it is drawn", "#edit", async (user, page) => {
  await user.drop("ring.csv", "source,target\na,b\nb,c\nc,d\nd,e\ne,a\n");
  await user.sees("#caption", "5 vertices, 5 edges");
  const [before, place] = [await nodesOf(page), await disc(page, 4)];
  await join(user, 0, 2);
  await user.sees("#caption", "6 edges");
  await drag(page, 1, [400, 300]);
  await user.settled();
  assert.deepEqual(await nodesOf(page), before);
  assert.ok(Math.abs((await disc(page, 4)).x - place.x) < 1);
});

scenario("an edited grid keeps its dominoes, and an edited world its map", "", async (user) => {
  await user.start({ Game: "arc-kayles", Board: "grid:3x4", Opponent: "human" });
  await user.tab("Edit");
  assert.equal(await user.count("#board .terminal, .segments [value=Terminals]"), 0);
  await join(user, 0, 5);
  await user.press("Delete");
  await user.vertex(11);
  await user.sees("#caption", "11 vertices, 16 edges");
  await user.edge(1);
  await user.sees("#caption", "15 edges");
  await user.tab("Play");
  const counts = await Promise.all(
    [".square", ".domino", ".wall", ".edge"].map((kind) => user.count(`#board ${kind}`)),
  );
  assert.deepEqual(counts, [11, 14, 1, 1]);

  await user.start({ Board: "risk" });
  await user.tab("Edit");
  await user.vertex(11);
  await user.sees("#caption", "41 vertices");
  await user.tab("Play");
  assert.equal(await user.count("#board .territory"), 41);
});

scenario("an edge bends round a vertex, and a click on one puts a vertex on it", "", async (user, page) => {
  await user.start({ Board: "typed", Name: "torus:3x4", Opponent: "human" });
  const lines = () => page.$$eval("#board .edge .line", (all) => all.map((line) => line.getAttribute("d")));
  const inPlay = await lines();
  await user.tab("Edit");
  assert.deepEqual(await lines(), inPlay);
  await user.press("Draw");
  await user.edge(2);
  await user.sees("#caption", "13 vertices, 25 edges");
  const { text } = await exported(page, "edgelist");
  assert.ok(/^0 a$/m.test(text) && /^a 4$/m.test(text) && !/^0 4$/m.test(text), text);
});

scenario("exports are of the graph on the screen, and not of the game that was played", "#edit", async (user, page) => {
  await user.press("Clear");
  await join(user, 0, 1, 0, 1);
  await user.tab("Play");
  await user.start({ Board: "current", Opponent: "human", "My side": "1" });
  await user.play(1, 2);
  await user.sees("#status", "Short wins");
  await user.tab("Edit");
  await exported(page, "gml");
  assert.match((await saved(page, "Analysis")).text, /^Short wins whoever starts/);
  assert.doesNotMatch((await saved(page, "SVG")).text, /class="edge [a-z]/);
  const certificate = JSON.parse((await saved(page, "Certificate")).text);
  assert.deepEqual([certificate.secured, certificate.deleted], [[], []]);
});

scenario("the outcome is of the code in the field, and Undo works after the list is used", "", async (user, page) => {
  await user.start({ Game: "octal", Board: "path:12" });
  await user.tab("Edit");
  const value = (code) => new RegExp(`Grundy value is ${command("solve", `octal:${code}`, "path:12").grundy},`);
  await user.sees("#outcome", value("0.33"));
  await page.getByLabel("Code").fill("0.77");
  assert.equal(await user.count("#panel .proved"), 0);
  await user.vertex(0);
  await user.sees("#outcome", value("0.77"));
  await page.getByLabel("Code").fill("0.9");
  await user.keys("Enter");
  await user.sees("#outcome .failure", "0.9");
  await page.getByLabel("Code").fill("0.77");
  await user.keys("Enter");
  await user.sees("#outcome", value("0.77"));
  await page.getByLabel("Game", { exact: true }).focus();
  await page.getByLabel("Game", { exact: true }).selectOption("shannon");
  await user.sees("#outcome", "Cut wins");
  await user.keys("Control+z");
  await user.sees("#outcome", value("0.77"));
  assert.equal(await page.getByLabel("Game", { exact: true }).inputValue(), "octal");
});

scenario("a refusal goes with the next edit", "#edit", async (user) => {
  await user.press("Delete");
  await user.clickOn(".vertex.terminal .target");
  await user.sees("#toast .error", "That is a terminal");
  await user.edge(3);
  await user.sees("#caption", "24 edges");
  assert.equal(await user.count("#toast *"), 0);
});

const onPhone = async (user, page) => {
  const target = await page.locator(".vertex.grown .target").first().boundingBox();
  assert.ok(target.width >= (await page.locator(".vertex.grown .disc").first().boundingBox()).width);
  await user.vertex(3);
  await user.vertex(3);
  assert.equal(await user.count("#board .picked"), 1);
};
scenario("on a phone a vertex's target covers its disc, and a double tap picks it once", "#edit", onPhone, PHONE);
