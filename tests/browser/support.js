// Starts the command's server and a browser for a test file.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const BINARY =
  process.env.GRAPHGAMES ?? fileURLToPath(new URL("../../target/debug/graphgames", import.meta.url));

export async function serve(...flags) {
  const server = spawn(BINARY, ["serve", "--port", "0", "--no-open", "--json", ...flags], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [line] = await once(server.stdout, "data");
  return { url: JSON.parse(line).url, stop: () => server.kill() };
}

export const launch = () =>
  chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
  });

/** A page in a fresh profile, with helpers. `close` fails if anything reached the console's error log. */
export async function visit(browser, url, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  const page = await context.newPage();
  const errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(String(error)));
  await page.goto(url);
  await page.waitForSelector("#panel .card");

  /** Clicks where a person would, so that whatever lies on top gets the click. */
  const clickOn = async (selector) => {
    const box = await (
      await page.waitForFunction((found) => document.querySelector(found)?.getBoundingClientRect().toJSON(), selector)
    ).jsonValue();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    await (options.hasTouch ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
  };
  return {
    page,
    clickOn,
    edge: (number) => clickOn(`.badge.open[data-edge="${number}"] .plate`),
    vertex: (place) => clickOn(`.vertex.open[data-vertex="${place}"] .target`),
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    sees: (selector, text) => page.locator(selector, { hasText: text }).first().waitFor({ state: "attached" }),
    count: (selector) => page.locator(selector).count(),
    async start(choices) {
      if (!(await page.locator("#setup[open]").count())) await page.click("#setup summary");
      for (const [label, value] of Object.entries(choices)) {
        const control = page.locator("#setup").getByLabel(label, { exact: true });
        await (["Name", "Code"].includes(label) ? control.fill(value) : control.selectOption(value));
      }
      await page.click("#start");
      await page.waitForSelector("#setup:not([open])");
    },
    drop: (name, text) =>
      page.evaluate(
        ([name, text]) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([text], name));
          document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
        },
        [name, text],
      ),
    async isAccessible() {
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => axe.run());
      const grave = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      assert.deepEqual(
        grave.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
        [],
      );
    },
    async close() {
      await context.close();
      assert.deepEqual(errors, []);
    },
  };
}
