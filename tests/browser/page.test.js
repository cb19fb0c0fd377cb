import assert from "node:assert/strict";
import { scenarios } from "./support.js";

const scenario = scenarios();

scenario("a misère game is played, analysed, reloaded and edited as one", "", async (user, page) => {
  await user.start({ Game: "arc-kayles", "Last move": "misere:", Board: "path:12", Opponent: "human" });
  await user.play(2, 5, 8, 11);
  await user.reload();
  await user.sees("#panel", "misère");
  await user.sees("#status", "First wins");
  await user.tab("Edit");
  await user.sees("#panel", "misère Grundy value");
  await page.getByLabel("Last move").selectOption("");
  await user.sees("#panel", "the Grundy value is");
});

for (const [game, board, winner] of [
  ["shannon", "bridgit:4", "Short"],
  ["arc-kayles", "grid:3x4", "First"],
  ["node-kayles", "grid:3x5", "First"],
  ["odd-deletion", "petersen", "First"],
]) {
  scenario(`a whole game of ${game}, won by following the analysis`, "", async (user, page) => {
    await user.start({ Game: game, Board: board, Opponent: "perfect" });
    await page.getByRole("switch").check();
    for (let ply = 0; !(await page.textContent("#status")).includes("wins"); ply += 2) {
      await user.clickOn(".badge.winning.open .plate, .vertex.winning.open .target");
      await page.waitForFunction(
        (ply) =>
          document.querySelectorAll(".move").length === ply ||
          /wins/.test(document.querySelector("#status").textContent),
        ply + 2,
      );
    }
    await user.sees("#status", `${winner} wins`);
    await user.sees("#review", "No move changed that");
  });
}

scenario("the review marks a mistake, and retrying it makes a variation", "", async (user) => {
  await user.start({ Board: "typed", Name: "bridgit:2", Opponent: "human" });
  for (const [ply, edge] of [1, 2, 3, 4].entries()) {
    await user.edge(edge);
    await user.sees(".move", `${ply + 1}.e${edge}`);
  }
  await user.sees("#review", "Move 3: Short's e3");
  await user.sees(".move.mistake", "e3??");
  await user.press("Retry");
  await user.sees("#remark", "Find a better move");
  await user.press("Hint");
  await user.sees("#remark", "Hint: e4");
  await user.edge(4);
  await user.sees(".variation", "3.e4");
  await user.press("Undo");
  await user.sees("#remark", "After move 2");
});

const pickable = (page) =>
  page.locator(".vertex.open").evaluateAll((groups) => groups.map((group) => Number(group.dataset.vertex)));
const onPath = (code, length) => ({
  Game: "octal",
  Code: code,
  Board: "typed",
  Name: `path:${length}`,
  Opponent: "human",
});

scenario("a move of several vertices is picked one by one", "", async (user, page) => {
  await user.start(onPath("0.33", 6));
  assert.deepEqual(await pickable(page), [0, 1, 4, 5]);
  await user.vertex(1);
  await user.sees("#picked", "Picked 1. Pick more.");
  assert.deepEqual([await pickable(page), await user.count(".picked")], [[0, 1], 1]);
  assert.ok(await page.getByRole("button", { name: "Play", exact: true }).isDisabled());
  await user.vertex(1);
  assert.equal(await user.count(".picked"), 0);
  for (const clear of [() => user.press("Clear"), () => page.keyboard.press("Escape")]) {
    await user.vertex(5);
    await clear();
    assert.deepEqual(await pickable(page), [0, 1, 4, 5]);
  }

  await user.vertex(5);
  await page.getByRole("switch").check();
  await user.sees("#analysis", "wins");
  assert.equal(await user.count(".picked"), 1);
  await user.isAccessible();
  await user.press("Play");
  await user.sees(".move", "1.5");
  await user.vertex(1);
  await user.vertex(0);
  await user.sees(".move", "2.0+1");
  await user.press("Undo");
  await user.sees("#remark", "After move 1");
});

scenario("sets of vertices are typed, hinted, reviewed and played by keyboard", "", async (user, page) => {
  await user.start(onPath("0.007", 7));
  const type = async (text) => {
    await page.getByLabel("Type a move").fill(text);
    await page.keyboard.press("Enter");
  };
  await type("0 1 3");
  await page.waitForSelector("#toast .error");
  await type("2,0,1");
  await user.sees(".move", "1.0+1+2");
  await user.press("Hint");
  await user.sees("#remark", "Hint: ");
  assert.equal(await user.count(".vertex.suggested"), 3);
  for (const key of ["b", "n", "Enter", "Escape", "Enter", "n", "Enter", "n", "Enter"]) await page.keyboard.press(key);
  await user.sees(".move", "2.3+4+5");
  await user.sees(".move.mistake", "0+1+2??");
});

scenario("a bad octal code loses nothing, and a good one survives reload and Back", "", async (user, page) => {
  await user.start({ ...onPath("0.137", 9), Opponent: "perfect" });
  await page.getByRole("button", { name: "Move", exact: true }).click();
  await user.sees(".move", "2.");
  const [link, code] = [page.url(), page.getByLabel("Code", { exact: true })];
  await page.click("#setup summary");
  await code.fill("0.19");
  await code.press("Enter");
  await user.sees("#toast .error", "octal:0.");
  assert.deepEqual([page.url(), await code.inputValue()], [link, "0.19"]);

  await user.start({ Code: "0.77" });
  await user.sees("#panel", "0.77 on path:9");
  await page.goBack();
  await user.sees("#panel", "0.137 on path:9");
  await page.reload();
  await user.sees(".move", "2.");
  assert.equal(await code.inputValue(), "0.137");

  await page.getByRole("link", { name: "Edit" }).click();
  await page.waitForSelector("#outcome p");
  await code.fill("8");
  await code.press("Enter");
  await user.sees("#outcome .failure", "octal:0.");
  await user.press("Clear");
  await user.press("Play on this graph");
  await user.sees("#panel", "0.137 on your graph");
});

scenario("a label of <script> stays text in every view", "", async (user, page) => {
  const label = "<script>window.hit=1</script>";
  await user.drop(
    "<img src=x>.gml",
    `graph [ node [ id 1 label "${label}" ] node [ id 2 ] edge [ source 1 target 2 ] ]`,
  );
  await user.sees("#panel", label);
  await page.getByRole("switch").check();
  await user.sees("#analysis", label);
  for (const [tab, shown] of [
    ["Edit", "#outcome p"],
    ["Network", "#report p"],
  ]) {
    await page.getByRole("link", { name: tab }).click();
    await page.waitForSelector(shown);
    await user.sees("#board", label);
  }
  assert.deepEqual([await user.count("body script, main img"), await page.evaluate(() => window.hit)], [0, undefined]);
});

scenario("shells on the map", "#map", async (user, page) => {
  const lit = async (caption) => {
    await user.sees("#caption", caption);
    return user.count(".territory.lit");
  };
  assert.equal(await user.count(".territory"), 42);
  await user.vertex(0);
  assert.equal(await lit("The 3-shell of Alaska"), 6);
  await user.isAccessible();
  await user.press("Kernel");
  await page.getByRole("slider").fill("2");
  assert.equal(await lit("The 2-kernel of Alaska"), 4);
  await page.reload();
  assert.equal(await lit("The 2-kernel of Alaska"), 4);
  await user.press("All layers");
  assert.equal(await lit("The 8 shells of Alaska"), 42);
  await user.vertex(0);
  assert.equal(await lit("Click a territory"), 0);
});

scenario("a long solve shows progress, and a move cancels it", "", async (user, page) => {
  await user.start({ Game: "arc-kayles", Board: "typed", Name: "grid:9x9", Opponent: "human" });
  await page.getByRole("switch").check();
  await user.sees("#analysis", "positions searched");
  assert.equal(await user.count(".trust.thinking"), 1);
  const ends = page.workers().map((worker) => new Promise((resolve) => worker.on("close", resolve)));
  await Promise.all([ends.length ? Promise.any(ends) : page.waitForEvent("requestfailed"), user.edge(1)]);
  await user.sees(".move", "1.e1");
});

scenario("a large board pans, and shows its numbers once zoomed in", "", async (user, page) => {
  await user.start({ Board: "typed", Name: "bridgit:24", Opponent: "human" });
  await page.waitForSelector("#board.far");
  await page.mouse.move(450, 400);
  await page.mouse.wheel(0, -600);
  await page.waitForSelector("#board.zoomed:not(.far)");
  const place = () => page.locator('.badge[data-edge="300"] .plate').boundingBox();
  const before = await place();
  await page.mouse.down();
  await page.mouse.move(490, 430, { steps: 2 });
  await page.mouse.up();
  await page.waitForFunction(() => !document.querySelector("#board svg").style.transform);
  assert.ok(Math.abs((await place()).x - before.x - 40) < 2);
  await user.edge(300);
  await user.sees(".move", "1.e300");
  await user.start({ Board: "lesson" });
});
