// The main paths in Firefox. Playwright drives only its own build of it, so these use Puppeteer over WebDriver BiDi.

import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { RING, serve } from "./support.js";

const folder = mkdtempSync(join(tmpdir(), "graphgames-firefox-"));
let server;
let browser;
before(async () => {
  server = await serve();
  const extraPrefsFirefox = { "browser.download.folderList": 2, "browser.download.dir": folder };
  const executablePath = process.env.FIREFOX;
  browser = await puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox, timeout: 120_000 });
});
after(async () => {
  await browser?.close();
  server.stop();
  rmSync(folder, { recursive: true });
});

function scenario(name, hash, body) {
  test(`Firefox: ${name}`, { timeout: 180_000 }, async () => {
    const context = await browser.createBrowserContext();
    const page = await context.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(String(error)));
    await page.setViewport({ width: 1280, height: 800 });
    const ready = () => page.waitForSelector("#panel:not([aria-busy]) .card");
    const find = (selector, text = "") =>
      page.waitForFunction(
        (selector, text) => [...document.querySelectorAll(selector)].find((found) => found.textContent.includes(text)),
        {},
        selector,
        text,
      );
    const click = async (selector, text) => (await find(selector, text)).click();
    const tab = async (name) => {
      await click("#tabs a", name);
      await ready();
    };
    const reload = async () => {
      await page.reload();
      await ready();
    };
    try {
      await page.goto(server.url + hash);
      await ready();
      await body({ sees: find, click, tab, reload }, page);
      assert.deepEqual(errors, []);
    } finally {
      await context.close();
    }
  });
}

scenario("a game with analysis, Back and a reload in another view", "", async (user, page) => {
  await user.click('.badge.open[data-edge="6"] .plate');
  await user.sees(".move", "2.");
  for (const key of ["a", "b", "n", "Enter", "Escape"]) await page.keyboard.press(key);
  await user.sees(".move", "4.");
  await user.sees("#analysis", "wins");
  await page.evaluate(() => history.back());
  await user.sees(".move[aria-current]", "2.");
  await user.tab("Map");
  await user.click('.vertex.open[data-vertex="0"] .target');
  await user.sees("#caption", "The 3-shell of Alaska");
  await user.reload();
  await user.tab("Play");
  await user.sees(".move", "4.");
});

scenario("drawing, with Undo after a reload", "#edit", async (user) => {
  await user.click("button", "Clear");
  for (const edges of [0, 1]) {
    await user.sees("#caption", `2 vertices, ${edges} edge`);
    for (const vertex of [0, 1]) await user.click(`.vertex[data-vertex="${vertex}"] .target`);
  }
  await user.sees("#outcome", "Short wins, whoever moves");
  await user.tab("Learn");
  await user.reload();
  await user.tab("Edit");
  await user.click("button", "Undo");
  await user.sees("#outcome", "Whoever moves wins");
});

scenario("a file is opened, reported on and exported", "#network", async (user, page) => {
  writeFileSync(join(folder, "ring.csv"), RING);
  await (await page.$("input[type=file]")).uploadFile(join(folder, "ring.csv"));
  await user.sees("#panel", "ring.csv");
  await user.sees("#panel .trust.proved");
  await user.tab("Play");
  await user.click("summary", "Share and export");
  await user.click("button", "Game");
  // Firefox makes the file empty, and replaces it once it is whole.
  const saved = () => readdirSync(folder).find((name) => name.endsWith(".json") && statSync(join(folder, name)).size);
  for (const end = Date.now() + 30_000; !saved() && Date.now() < end; ) await sleep(50);
  assert.deepEqual(JSON.parse(readFileSync(join(folder, saved()))).graph.vertices, ["a", "b", "c", "d", "e"]);
});

scenario("labels grow at the width of a phone", "", async (user, page) => {
  await page.setViewport({ width: 390, height: 664 });
  const number = await user.sees('.badge.grown[data-edge="5"] .plate');
  assert.ok((await number.boundingBox()).height > 14);
  await number.click();
  await user.sees(".move", "1.e5");
});
