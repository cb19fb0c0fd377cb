import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { saved } from "./downloads.js";
import { command, scenarios } from "./support.js";

const scenario = scenarios();
const openExports = async (page) => {
  if (!(await page.locator("details[open] #export-notes").count())) await page.getByText("Share and export").click();
};
const graphIn = async (page, format) => {
  await page.getByLabel("Graph format").selectOption(format);
  return saved(page, "Graph");
};
const passes = (certificate, graph) => command("verify", certificate.path, "--graph", graph.path).valid;

scenario("exports are real files", "", async (user, page) => {
  await openExports(page);
  const certificate = await saved(page, "Certificate");
  for (const format of ["gml", "graphml", "dot", "json", "csv", "tsv", "edgelist"]) {
    assert.ok(passes(certificate, await graphIn(page, format)), format);
    assert.doesNotMatch(await page.innerText("#export-notes"), /terminals|certificate/);
  }
  await graphIn(page, "graph6");
  await user.sees("#export-notes", "cannot hold terminals");
  await user.sees("#export-notes", "certificate of this board will not match");
  assert.match((await saved(page, "SVG")).text, /^<svg/);
  assert.equal(readFileSync((await saved(page, "PNG")).path).toString("latin1", 1, 4), "PNG");
  await user.edge(1);
  await user.sees(".move", "2.");
  await openExports(page);
  assert.ok(passes(await saved(page, "Certificate"), await graphIn(page, "gml")));
  await user.sees("#export-notes", "without its moves");
  await user.drop("game.json", (await saved(page, "Game")).text);
  await user.sees("#toast", "14 vertices and 25 edges");
});

// Short wins between the marked terminals, and Cut between the vertices that are named s and t.
const MARKED = `graph { n0 [label=s]; n1 [label=Zürich, terminal=s]; n2 [label="New York", terminal=t]; n3 [label=t]
  n0 -- n1; n1 -- n2; n1 -- n2; n2 -- n3 }`;

scenario("a graph comes back with its terminals and its winner, or says that it cannot", "", async (user, page) => {
  let file = { name: "marked.dot", text: MARKED };
  for (const format of ["graphml", "json", "dot", "gml", "csv"]) {
    await user.drop(file.name, file.text);
    await user.sees("#toast", file.name);
    await user.settled();
    assert.deepEqual(await page.locator("#board .terminal title").allTextContents(), ["Zürich", "New York"]);
    await openExports(page);
    const certificate = await saved(page, "Certificate");
    file = await graphIn(page, format);
    assert.ok(passes(certificate, file), format);
    assert.equal(command("solve", "shannon", file.path).outcome, format === "csv" ? "cut" : "short");
  }
  await user.sees("#export-notes", 'does not say that they are "Zürich" and "New York"');
  assert.doesNotMatch(await page.innerText("#export-notes"), /--[a-z]/);
});

scenario("a proof of an impartial game matches its exported board", "", async (user, page) => {
  await user.start({ Game: "node-kayles", Board: "petersen" });
  await openExports(page);
  assert.ok(passes(await saved(page, "Certificate"), await graphIn(page, "gml")));
  assert.match((await saved(page, "Analysis")).text, /wins/);
});

scenario("the analysis is saved with its lists whole", "", async (user, page) => {
  await user.start({ Board: "bridgit:6" });
  await openExports(page);
  const { text } = await saved(page, "Analysis");
  assert.doesNotMatch(text, /\d more/);
  // Short's move and two trees use every edge of Bridg-It.
  assert.equal(new Set(text.match(/e\d+/g)).size, 61);
});

scenario("terminals outlast a game that has none", "", async (user, page) => {
  await user.start({ Game: "arc-kayles" });
  await user.drop("marked.dot", MARKED);
  await user.sees("#toast", "marked.dot");
  await user.reload();
  await openExports(page);
  assert.deepEqual(command("solve", "shannon", (await graphIn(page, "json")).path).terminals, ["Zürich", "New York"]);
});
