import assert from "node:assert/strict";
import { saved } from "./downloads.js";
import { command, PHONE, scenarios } from "./support.js";

const scenario = scenarios();
const named = (page, role) => page.locator(`#board .vertex.${role} title`).allTextContents();

async function hex(user, page) {
  await user.start({ Game: "vertex-shannon", Board: "hex:4", Opponent: "perfect" });
  assert.equal(await user.count("#board .field .tile"), 16);
  await user.vertex(0);
  await page.waitForFunction(() => document.querySelectorAll(".move").length === 2);
  await user.reload();
  assert.deepEqual(await named(page, "by-first"), ["a1"]);
  while (!(await page.innerText("#status")).includes("wins")) {
    await user.vertex(await page.locator("#board .vertex.open").first().getAttribute("data-vertex"));
    await user.settled();
  }
  await user.sees("#status", "Cut wins");
  assert.ok((await named(page, "decisive")).length >= 4);
}
scenario("Hex is played on hexagons, and the perfect opponent punishes a bad opening", "#play", hex);
scenario("Hex is played on a phone", "#play", hex, PHONE);

scenario("an SGF file opens, is analysed as the command does, and is saved again", "#play", async (user, page) => {
  await user.drop("game.sgf", "(;FF[4]GM[11]SZ[5]C[hello];B[b1];W[swap-pieces];B[c3];W[c2])");
  await user.sees("#board .by-second title", "c2");
  assert.deepEqual(await named(page, "by-second"), ["a2", "c2"]);
  await page.getByLabel("Analyse").check();
  await user.sees("#legend", "wins for Short");
  await page.getByText("Share and export").click();
  const file = await saved(page, "SGF");
  assert.match(file.text, /;B\[b1\];W\[swap-pieces\];B\[c3\];W\[c2\]\)/);
  const answer = command("solve", "hex-swap", file.path, "--all-moves");
  assert.deepEqual(await named(page, "winning"), answer.winning_moves.short);
  assert.equal(command("verify", (await saved(page, "Certificate")).path).outcome, answer.outcome);
});

scenario("the opening stone is swapped by picking it", "#play", async (user, page) => {
  await user.start({ Game: "hex-swap", Board: "hex:5", Opponent: "human" });
  await user.vertex(1);
  await user.sees("#status", "Cut to move");
  await user.vertex(1);
  await user.sees("#status", "Short to move");
  assert.deepEqual([await named(page, "by-first"), await named(page, "by-second")], [[], ["a2"]]);
});

scenario("a file of sets is the board of a Maker–Breaker game", "#play", async (user, page) => {
  await user.start({ Game: "maker-breaker", Board: "lines:3x3,3", Opponent: "human" });
  assert.equal(await user.count("#board .field .tile"), 9);
  await user.drop("sets.txt", "a b c\na d\na e\n");
  await user.sees("#panel", "on sets.txt");
  await page.getByLabel("Analyse").check();
  await user.sees("#legend", "wins for Maker");
  assert.deepEqual([await named(page, "winning"), await user.count("#board .set")], [["a"], 3]);
});

scenario("the dialog previews a file of sets as sets", "#play", async (user) => {
  await user.start({ Game: "maker-breaker", Board: "lines:3x3,3", Opponent: "human" });
  await user.drop("sets.csv", "first,second,third\na,b,c\nc,d,e\n");
  await user.sees("#reading", "may be a header");
  await user.press("Leave out lines: 1");
  await user.sees("#reading", "2 sets of 5 elements");
  await user.press("Open");
  await user.sees("#panel", "on sets.csv");
});
