// Links between the site, the server and the command, and a board in another page.

import assert from "node:assert/strict";
import { host } from "../browser/static.js";
import { command, serveNatively } from "../browser/support.js";
import { visit } from "../browser/user.js";
import { copied, onSite, TWO_PEOPLE } from "./support.js";

async function paste(user, text) {
  await user.page.bringToFront();
  await user.page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await user.keys("Escape", "ControlOrMeta+v");
}

onSite("a link from either form opens in the other, and in the command", async (site, page) => {
  const user = await visit(page, site.url);
  await user.start(TWO_PEOPLE);
  await user.play(1, 2);
  const link = await copied(user, "Copy link");
  assert.deepEqual(
    command("solve", "shannon", link),
    command("solve", "shannon", "bridgit:4", "--secured", "1", "--deleted", "2"),
  );
  const server = await serveNatively(link);
  try {
    const native = await user.newTab(server.url);
    assert.deepEqual(await native.moves(), ["1.e1", "2.e2"]);
    await native.play(3);
    await paste(user, await copied(native, "Copy link"));
    await user.sees(".move", "3.e3");
    await user.play(4);
    await paste(native, await copied(user, "Copy link"));
    await native.sees(".move", "4.e4");
    assert.ok(page.url().startsWith(site.url) && native.page.url().startsWith(server.url));
  } finally {
    server.stop();
  }
  user.sawNoError();
});

onSite("boards in a course page are played alone, and leave its history and the storage", async (site, page) => {
  const user = await visit(page, site.url);
  await user.start(TWO_PEOPLE);
  await user.play(1);
  const bridgit = await copied(user, "Embed");
  await user.start({ Game: "arc-kayles", Board: "typed", Name: "path:3", Opponent: "human" });
  const text = `<!doctype html><link rel="icon" href="data:,">${bridgit}${await copied(user, "Embed")}<p style="height: 200vh">`;
  const course = await host(new Map([["index.html", text]]));
  try {
    await page.goto(course.url);
    const entries = await page.evaluate(() => history.length);
    const [first, second] = [0, 1].map((place) => page.locator("iframe").nth(place).contentFrame());
    await first.locator("#status", { hasText: "Cut" }).waitFor();
    const controls = await first.locator("button, a, input, summary").filter({ visible: true }).allTextContents();
    assert.deepEqual(controls, ["+", "−", "↺"]);
    await first.locator('.badge.open[data-edge="2"] .plate').click({ force: true });
    await first.locator("#status", { hasText: "Short" }).waitFor();
    await page.mouse.wheel(0, 400);
    await page.waitForFunction(() => scrollY === 400);
    await second.locator('.badge.open[data-edge="1"] .plate').click({ force: true });
    await second.locator("#status", { hasText: /w[io]n/ }).waitFor();
    assert.equal(await page.evaluate(() => history.length), entries);
  } finally {
    course.stop();
  }
  const later = await user.newTab();
  await later.sees("#panel", "on path:3");
  assert.deepEqual(await later.moves(), []);
  user.sawNoError();
});
