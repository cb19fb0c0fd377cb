// Links between the site, the server and the command, and a board in another page.

import assert from "node:assert/strict";
import { host } from "../browser/static.js";
import { command, PHONE, serveNatively } from "../browser/support.js";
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
    assert.deepEqual(controls, ["+", "−", "↺", "Undo", "Restart"]);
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

onSite("a puzzle fits a phone, hides its answer, and can be tried again and again", async (site, page) => {
  const user = await visit(page, site.url);
  await user.start({ Board: "bridgit:4", Opponent: "random" });
  await user.edge(1);
  await user.sees(".move", "2.");
  // It is copied with the answer showing, on a turn that the computer has already answered.
  await user.keys("a", "ArrowLeft");
  await user.sees("#status", "the computer waits");
  await user.settled();
  const html = await copied(user, "Embed");
  const course = await host(new Map([["index.html", `<!doctype html><link rel="icon" href="data:,">${html}`]]));
  try {
    await page.setViewportSize(PHONE.viewport);
    await page.goto(course.url);
    const frame = page.locator("iframe").contentFrame();
    const shows = async (taken) => {
      await frame
        .locator("#board .deleted.edge")
        .nth(taken - 1)
        .waitFor({ state: "attached" });
      await frame.locator("#board .deleted.edge").nth(taken).waitFor({ state: "detached" });
      await frame.locator("#status", { hasText: "your turn" }).waitFor();
    };
    const move = () => frame.locator(".badge.open .plate").first().click({ force: true });
    await shows(1);
    const { width, height } = await page.locator("iframe").boundingBox();
    assert.ok(width <= PHONE.viewport.width && height < PHONE.viewport.height);
    for (const back of [
      () => frame.getByRole("button", { name: "Undo" }).click(),
      () => frame.getByRole("button", { name: "Restart" }).click(),
      () => page.keyboard.press("u"),
      () => page.keyboard.press("Home"),
    ]) {
      await page.evaluate(() => document.activeElement.blur());
      await move();
      await shows(2);
      await user.keys("a", "h");
      assert.equal(await frame.locator(".winning, .suggested, .first-tree").count(), 0);
      await back();
      await shows(1);
    }
    assert.ok(await frame.getByRole("button", { name: "Undo" }).isDisabled());
  } finally {
    course.stop();
  }
  user.sawNoError();
});
