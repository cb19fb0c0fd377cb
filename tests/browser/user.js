// What a user can do to the page and see on it, and what can befall the requests that it sends.

import assert from "node:assert/strict";
import axe from "axe-core";

const API = /\/api(\?|$)/;

/** Opens an address in a page, and waits for its view. */
export async function visit(page, url, options = {}, errors = []) {
  let hasFailed = false;
  page.on("console", (message) => {
    const isStaged = hasFailed && message.text().includes("net::ERR_CONNECTION_REFUSED");
    if (message.type() === "error" && !isStaged) errors.push(message.text());
  });
  page.on("pageerror", (error) => errors.push(String(error)));
  const ready = () => page.waitForSelector("#panel:not([aria-busy]) .card");

  /** Clicks where a person would, so that whatever lies on top gets the click. */
  const clickOn = async (selector) => {
    const box = await (
      await page.waitForFunction((found) => document.querySelector(found)?.getBoundingClientRect().toJSON(), selector)
    ).jsonValue();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    await (options.hasTouch ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
  };

  /** Passes the matching requests to `handle`, until the function that it returns is called. */
  const intercept = async (matches, handle) => {
    let isOn = true;
    await page.route(API, (route) =>
      isOn && matches(route.request().postDataJSON()) ? handle(route) : route.fallback(),
    );
    return () => {
      isOn = false;
    };
  };

  const user = {
    page,
    clickOn,
    ready,
    intercept,
    edge: (number) => clickOn(`.badge.open[data-edge="${number}"] .plate`),
    vertex: (place) => clickOn(`.vertex.open[data-vertex="${place}"] .target`),
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    sees: (selector, text) => page.locator(selector, { hasText: text }).first().waitFor({ state: "attached" }),
    count: (selector) => page.locator(selector).count(),
    /** The move list, as in `1.e1`. */
    moves: () => page.$$eval(".move", (all) => all.map((move) => move.textContent.split(" ")[0])),
    async keys(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
    async type(move) {
      await page.getByLabel("Type a move").fill(move);
      await page.keyboard.press("Enter");
    },
    /** Plays edges for two people. */
    async play(...edges) {
      for (const edge of edges) {
        await user.edge(edge);
        await user.sees(".move[aria-current]", `.e${edge} `);
      }
    },
    async tab(name) {
      await page.getByRole("link", { name }).click();
      await ready();
    },
    async reload() {
      await page.reload();
      await ready();
    },
    async back() {
      await page.goBack();
      await ready();
    },
    /** Waits until the page has made every change that it was asked for, and waits for no answer. */
    async settled() {
      await ready();
      await page.evaluate(async () => {
        const workspace = await import(new URL("core/workspace.js", document.querySelector("script[type=module]").src));
        await workspace.game().catch(() => {});
      });
      await page.waitForFunction(() => !document.querySelector(".trust.thinking, [aria-busy]"));
    },
    /** Returns once the new game is on the screen. */
    async start(choices) {
      await ready();
      if (!(await page.locator("#setup[open]").count())) await page.click("#setup summary");
      for (const [label, value] of Object.entries(choices)) {
        const control = page.locator("#setup").getByLabel(label, { exact: true });
        await (["Name", "Code"].includes(label) ? control.fill(value) : control.selectOption(value));
      }
      await page.click("#start");
      await page.waitForSelector("#panel:not([aria-busy]) #setup:not([open])");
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
    /** Presses a button, and returns the path of the file that it saves. */
    download: async (name) => (await Promise.all([page.waitForEvent("download"), user.press(name)]))[0].path(),
    /** Holds the matching requests back until they are released. */
    async hold(matches) {
      const held = [];
      let arrive;
      const arrived = new Promise((resolve) => {
        arrive = resolve;
      });
      const stop = await intercept(matches, (route) => arrive(held.push(route)));
      const release = async () => {
        stop();
        await Promise.all(held.map((route) => route.fallback()));
      };
      return { arrived, release };
    },
    /** Fails the matching requests as a server that is down does, until the function that it returns is called. */
    fail(matches = () => true) {
      hasFailed = true;
      return intercept(matches, (route) => route.abort("connectionrefused"));
    },
    /** Another tab of the same profile. */
    newTab: async (address = url.split("#")[0]) => visit(await page.context().newPage(), address, options, errors),
    /** Somebody else's browser. */
    async stranger(address) {
      const context = await page.context().browser().newContext();
      page.context().on("close", () => context.close());
      return visit(await context.newPage(), address, options, errors);
    },
    async isAccessible() {
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => axe.run({ resultTypes: ["violations"] }));
      const grave = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      assert.deepEqual(
        grave.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
        [],
      );
    },
    sawNoError: () => assert.deepEqual(errors, []),
  };
  await page.goto(url);
  await ready();
  return user;
}
