// Asking why, and playing against a certificate.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { scenarios } from "./support.js";

const scenario = scenarios();

scenario("an argument leads to its steps and back, and goes with its position", "", async (user, page) => {
  await user.start({ Game: "arc-kayles", Board: "typed", Name: "grid:3x3", Opponent: "human" });
  await page.getByLabel("Analyse").check();
  await user.press("Why?");
  await user.sees("#why", "The 12 moves fall into 2 classes");
  await user.isAccessible();
  await page.locator("#why li button").first().click();
  await user.sees("#why", "missing: 1");
  await page.locator("#why").getByRole("button", { name: "Back" }).click();
  await user.sees("#why", "The 12 moves");
  await user.play(1);
  assert.equal(await page.innerText("#why"), "Why?");
});

scenario("a certificate answers each move with a reason", "", async (user, page) => {
  await user.start({ Board: "lesson", Opponent: "human" });
  await page.getByText("Share and export").click();
  await user.drop("lesson.json", readFileSync(await user.download("Certificate"), "utf8"));
  await user.press("Play against the proof");
  await user.sees(".player", "the proof");
  await user.settled();
  await user.edge(1);
  await user.sees("#panel", /of the other rejoins it/);
  assert.equal((await user.moves()).length, 2);
});
