// Play and Learn: dominoes, double taps, the review, and answers that are known in part.

import assert from "node:assert/strict";
import { CHAPTERS } from "../../crates/graphgames-cli/web/views/lessons.js";
import { PHONE, scenarios } from "./support.js";

const scenario = scenarios();
const TITLES = CHAPTERS.flatMap(({ steps }) => steps.map(({ title }) => title));
const lesson = (title) => `#learn/${TITLES.indexOf(title) + 1}`;

async function middleOf(page, square) {
  const { x, y, width, height } = await page.locator(`.square[data-vertex="${square}"] .tile`).boundingBox();
  return [x + width / 2, y + height / 2];
}

scenario("a domino is laid by a click on each square, or by a drag across them", "", async (user, page) => {
  await user.start({ Game: "arc-kayles", Board: "grid:3x4", Opponent: "human" });
  for (const square of [0, 6, 5]) await page.mouse.click(...(await middleOf(page, square)));
  await user.sees("#remark", "(5–6)");
  await page.mouse.move(...(await middleOf(page, 3)));
  await page.mouse.down();
  await page.mouse.move(...(await middleOf(page, 11)), { steps: 6 });
  await page.mouse.up();
  await user.sees("#remark", "(3–7)");
  await page.mouse.click(...(await middleOf(page, 2)));
  await user.sees("#remark", "(1–2)");
});

scenario("the lesson answers a click on what is taken", lesson("Short joins"), async (user) => {
  await user.edge(4);
  await user.sees("#feedback", "does not complete");
  await user.clickOn('.badge[data-edge="5"] .plate');
  await user.sees("#feedback", "e5 is taken");
});

scenario("a legend lists what is drawn, and no more", lesson("The finish"), async (user, page) => {
  assert.doesNotMatch(await page.textContent("#legend"), /green|path/);
  await user.edge(6);
  await user.sees("#legend", "winning path");
  assert.equal(
    await page.$eval("#board .decisive .glow", (glow) => getComputedStyle(glow).stroke),
    "rgb(255, 201, 51)",
  );
});

const answersInSight = async (user, page) => {
  for (const button of await page.locator("#step button").all()) {
    const { x, y, width, height } = await button.boundingBox();
    const isOnTop = (element, at) => element === document.elementFromPoint(...at);
    assert.ok(await button.evaluate(isOnTop, [x + width / 2, y + height / 2]));
  }
  await user.press("1");
  await user.sees("#feedback.right");
};
scenario("on a phone nothing covers the answers", lesson("The missing number"), answersInSight, PHONE);

scenario("a double click on Move or on a vertex acts once", "", async (user, page) => {
  await user.start({ Game: "octal", Code: "0.77", Board: "path:12", Opponent: "human" });
  await page.locator('.vertex[data-vertex="4"] .target').dblclick({ force: true });
  await user.sees("#picked", "Picked 4.");
  await page.getByRole("button", { name: "Move", exact: true }).dblclick();
  await user.sees(".move", "1.");
  await user.settled();
  assert.equal((await user.moves()).length, 1);
});

scenario("the review outlasts Back and a reload, and retries only a person's mistakes", "", async (user, page) => {
  await user.start({ Board: "typed", Name: "bridgit:2", Opponent: "human" });
  await user.play(1, 2, 3, 4);
  await user.sees("#review .finding", "Move 3");
  await user.back();
  await user.sees(".move[aria-current]", "3.e3");
  await user.reload();
  assert.ok(await page.locator("#review").getByRole("button", { name: "Retry" }).isVisible());

  const code = await page.evaluate(async () => {
    const game = { op: "new", game: "shannon", board: "bridgit:2", seats: ["random", null] };
    const ask = async (body) => (await fetch("api", { method: "POST", body: JSON.stringify(body) })).json();
    let { code } = await ask(game);
    for (const number of [1, 2, 3, 4]) ({ code } = await ask({ op: "game", code, action: { do: "play", number } }));
    return code;
  });
  const other = await user.newTab(`${page.url().split("#")[0]}#play/${code}`);
  await other.sees("#review .finding", "Move 3");
  assert.equal(await other.count("#review button"), 0);
});

scenario("a proved winner is shown while the value is sought, and a proof can be cancelled", "", async (user, page) => {
  await user.start({ Game: "arc-kayles", Board: "typed", Name: "grid:8x7", Opponent: "human" });
  await page.getByRole("switch").check();
  await user.sees("#analysis", "First wins: the Grundy value is at least 1");
  await user.sees("#board .badge.winning");
  assert.equal(await user.count("#panel .trust.unknown"), 0);
  await page.getByRole("switch").uncheck();
  await page.getByText("Share and export").click();
  await user.press("Certificate");
  await user.sees("#exporting", "positions searched");
  await user.press("Cancel");
  await page.waitForSelector("#exporting .row", { state: "detached" });
  assert.equal(await user.count("#toast *"), 0);
});

const deletedInTheDark = async (user, page) => {
  await user.start({ Board: "bridgit:6", Opponent: "human" });
  await user.play(1, 8, 12);
  const look = (edge) => page.$eval(`.badge[data-edge="${edge}"] .plate`, (plate) => getComputedStyle(plate).stroke);
  assert.notEqual(await look(8), await look(9));
};
scenario("on a dark phone a deleted edge does not look free", "", deletedInTheDark, { ...PHONE, colorScheme: "dark" });
