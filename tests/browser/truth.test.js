// A user who wanders through every view. After each step the screen and every export must agree with the command.
// WALK_SEEDS="3 4 5" tries other walks.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { cells, saved as savedAtOnce } from "./downloads.js";
import { BACKBONE, command, generator, SEEDS, scenarios } from "./support.js";

const scenario = scenarios();
const STEPS = 30;
const GAMES = ["shannon", "arc-kayles", "node-kayles", "octal"];

/** Chromium drops downloads past ten a second. */
const saved = (page, button) => sleep(100).then(() => savedAtOnce(page, button));
const viewOf = (page) => page.getAttribute("body", "data-view");
const sorted = (list) => list.map(String).sort();

/** What the board shows, read from its shapes alone. */
function drawn(page) {
  return page.evaluate(() => {
    const all = (selector) => [...document.querySelectorAll(`#board ${selector}`)];
    const name = (group) => group.querySelector("title, text")?.textContent;
    const vertices = all(":is(.vertex, .square)");
    const names = Object.fromEntries(vertices.map((group) => [group.dataset.vertex, name(group)]));
    const ends = (group) => group.dataset.ends.split(" ").map((end) => names[end]);
    const numbers = (role) => all(`.edge.${role}`).map((group) => group.dataset.edge);
    return {
      order: vertices.length,
      edges: all(".edge[data-edge]").map((group) => [Number(group.dataset.edge), ends(group)]),
      terminals: all(".vertex.terminal").map(name),
      secured: numbers("secured"),
      deleted: numbers("deleted"),
      removed: vertices.filter((group) => group.matches(".removed")).map((group) => Number(group.dataset.vertex)),
      winning: all(":is(.badge, .vertex).winning").map((group) => ({
        edge: group.dataset.edge,
        names: group.dataset.ends ? ends(group) : name(group).split("+"),
      })),
    };
  });
}

/** The exported graph, which must be the one on the board. */
async function exportedGraph(page, board, button = "Graph") {
  if (!(await page.locator("details[open] #export-notes").count())) await page.getByText("Share and export").click();
  await page.getByLabel("Graph format").selectOption("json");
  const file = await saved(page, button);
  const { nodes, edges, links = edges } = JSON.parse(file.text);
  const names = new Map(nodes.map((node) => [node.id, String(node.label ?? node.id)]));
  const ends = links.map(({ source, target }) => [names.get(source), names.get(target)]);
  assert.equal(nodes.length, board.order);
  for (const [number, pair] of board.edges) assert.deepEqual(sorted(ends[number - 1]), sorted(pair));
  return { ...file, names: [...names.values()], size: ends.length };
}

async function checkGame(page, view) {
  const board = await drawn(page);
  const graph = await exportedGraph(page, board);
  const game = await saved(page, "Game");
  const { game: name, first, moves, current } = JSON.parse(game.text);
  const flags = Object.entries({ ...board, removed: board.removed.map((place) => graph.names[place]) })
    .filter(([flag, list]) => ["secured", "deleted", "removed"].includes(flag) && list.length)
    .flatMap(([flag, list]) => [`--${flag}`, list.join()]);
  const answer = command("solve", name, graph.path, "--all-moves", ...flags);
  assert.deepEqual(sorted(answer.terminals ?? []), sorted(board.terminals));

  const sides = answer.terminals ? ["short", "cut"] : ["first", "second"];
  let mover = sides.indexOf(first);
  for (let node = current; node > 0; node = moves[node - 1][0]) mover = 1 - mover;
  const winner = { first: sides[mover], second: sides[1 - mover] }[answer.outcome] ?? answer.outcome;
  const said = (await page.textContent(`${view === "edit" ? "#outcome" : "#analysis"} p`)).toLowerCase();
  assert.match(said, new RegExp(`^(${winner} (wins|has won)|whoever moves wins, and it is ${winner}'s)`));
  if (answer.grundy) assert.match(said, new RegExp(`value is ${answer.grundy},`));
  if (view === "play") {
    const wins = answer.winning_moves[sides[mover]] ?? answer.winning_moves;
    const marked = board.winning.map(({ edge, names }) => (typeof wins[0] === "number" ? edge : sorted(names)));
    assert.deepEqual(sorted(marked), sorted(wins.map((move) => (Array.isArray(move) ? sorted(move) : move))));
  }

  const claim = command("verify", (await saved(page, "Certificate")).path, "--graph", graph.path);
  assert.deepEqual([claim.valid, claim.outcome, claim.grundy], [true, answer.outcome, answer.grundy]);
  const analysis = (await saved(page, "Analysis")).text.toLowerCase();
  const verdict = answer.terminals
    ? answer.outcome.replace("first", "whoever")
    : `the player .* value is ${answer.grundy}\\.`;
  assert.match(analysis, new RegExp(`^${verdict}`));
  await checkPicture(page);
}

/** The saved picture has the shapes of the one on the screen, with their roles. */
async function checkPicture(page) {
  const { text } = await saved(page, "SVG");
  const [inFile, onScreen] = await page.evaluate((text) => {
    const roles = (groups) =>
      [...groups].map((group) =>
        [...group.classList].filter((role) => !["open", "hover", "grown", "picked"].includes(role)).join(" "),
      );
    const shapes = ":is(.edge, .vertex, .square, .badge)";
    const file = new DOMParser()
      .parseFromString(text.replace(/<style>.*<\/style>/s, ""), "image/svg+xml")
      .querySelector("svg > g");
    return [roles(file.querySelectorAll(shapes)), roles(document.querySelectorAll(`#board ${shapes}`))];
  }, text);
  assert.deepEqual(inFile, onScreen);
}

async function checkNetwork(page) {
  const [board, plan] = [await drawn(page), await cells(page, "#list-plan")];
  const graph = await exportedGraph(page, board, plan.length ? "Reinforced graph" : "Graph");
  const [kind, link] = [await page.getAttribute('.segments [aria-pressed="true"]', "value"), page.url()];
  const pair = await page.$$eval(".sites input", (all) => all.map(({ value }) => value));
  if (kind === "network") {
    const sizes = (await cells(page, "#list-regions")).map(([, size]) => Number(size));
    assert.deepEqual(
      sizes,
      command("network", graph.path)
        .regions.map((region) => region.length)
        .slice(0, 8),
    );
  } else if (kind === "reinforce" || pair.every(Boolean)) {
    const { add } = command("reinforce", link, ...(kind === "pair" ? ["--terminals", ...pair] : []));
    assert.deepEqual(
      plan.map((row) => row.slice(0, 2)),
      add.slice(0, 8),
    );
    assert.equal(graph.size, board.edges.length + add.length);
    assert.deepEqual(sorted(board.terminals), sorted(kind === "pair" ? pair : []));
  }
  await checkPicture(page);
}

/** For each view, what can be done in it. Each takes a source of numbers. */
function actions(user, page) {
  const any = async (selector, choose) => {
    const all = await page.$$eval(selector, (found) => found.map((part) => part.getBoundingClientRect().toJSON()));
    const box = all[choose(all.length)];
    if (box) await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
    await user.settled();
  };
  const vertex = (choose) => any("#board .vertex.open .target", choose);
  const edge = (choose) => any("#board .badge.open .plate", choose);
  const using =
    (tool, ...picks) =>
    async (choose) => {
      await user.press(tool);
      for (const pick of picks) await pick(choose);
    };
  const key =
    (...keys) =>
    (choose) =>
      user.keys("Escape", keys[choose(keys.length)]);
  const game = (choose) => page.getByLabel("Game", { exact: true }).selectOption(GAMES[choose(GAMES.length)]);
  const ending = async (choose) => {
    const list = page.getByLabel("Last move");
    if (await list.isVisible()) await list.selectOption({ index: choose(2) });
  };
  const report = (choose) => user.press(["Safe regions", "Reinforce"][choose(2)]);
  const twoSites = async (choose) => {
    await vertex(choose);
    await vertex(choose);
  };
  const tab = (choose) => user.tab(["Play", "Edit", "Edit", "Network", "Map"][choose(5)]);
  const back = async () => {
    if (await page.evaluate(() => navigation.canGoBack)) await user.back();
  };
  const anywhere = { tab, tabAgain: tab, reload: user.reload, back };
  return {
    play: { ...anywhere, move: key("c"), moveAgain: key("c"), edge, step: key("ArrowLeft", "Home", "End") },
    edit: {
      ...anywhere,
      join: using("Draw", vertex, vertex),
      split: using("Draw", edge),
      cut: using("Delete", edge),
      remove: using("Delete", vertex),
      history: key("u", "r", "v"),
      game,
      ending,
    },
    network: { ...anywhere, report, twoSites },
    map: { tab, vertex },
  };
}

for (const seed of SEEDS) {
  scenario(`walk ${seed} shows and exports what the command answers`, "", async (starter) => {
    if (seed % 2) {
      await starter.drop("backbone.graphml", readFileSync(BACKBONE, "utf8"));
      await starter.sees("#panel", "backbone");
      await starter.start({ Board: "current", Opponent: "human" });
    } else await starter.start({ Game: "arc-kayles", Board: "grid:3x4", Opponent: "human" });
    // In a tab of its own, Back cannot leave the work.
    const user = await starter.newTab(starter.page.url());
    const [{ page }, choose, done] = [user, generator(seed), []];
    const all = actions(user, page);
    while (done.length < STEPS) {
      const possible = Object.entries(all[await viewOf(page)]);
      const [name, action] = possible[choose(possible.length)];
      done.push(name);
      await action(choose);
      await user.settled();
      const view = await viewOf(page);
      if (view === "play") await page.getByRole("switch").check();
      await user.settled();
      await (view === "network"
        ? checkNetwork(page)
        : view === "map"
          ? Promise.resolve()
          : checkGame(page, view)
      ).catch((error) => {
        throw Object.assign(error, { message: `in ${view}, after ${done.join(" ")}: ${error.message}` });
      });
    }
  });
}
