// Starts the command's server and a browser for a test file.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { hostGated, SITE } from "./static.js";
import { visit } from "./user.js";

export const BINARY =
  process.env.GRAPHGAMES ?? fileURLToPath(new URL("../../target/debug/graphgames", import.meta.url));

export const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };

export const BACKBONE = fileURLToPath(new URL("../../examples/backbone.graphml", import.meta.url));

export const RING = "source,target\na,b\nb,c\nc,d\nd,e\ne,a\n";

export const command = (...words) => JSON.parse(execFileSync(BINARY, [...words, "--json"]));

export const SEEDS = (process.env.WALK_SEEDS ?? "1 2").split(" ").map(Number);

/** Numbers below a bound, from the Lehmer generator. */
export function generator(seed) {
  let state = seed * 7919 + 1;
  return (bound) => {
    state = (state * 48271) % (2 ** 31 - 1);
    return state % bound;
  };
}

/** The form that is under test. */
export const serve = (...flags) => (SITE ? hostGated() : serveNatively(...flags));

export async function serveNatively(...flags) {
  const server = spawn(BINARY, ["serve", "--port", "0", "--no-open", "--json", ...flags], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [line] = await once(server.stdout, "data");
  return { url: JSON.parse(line).url, stop: () => server.kill() };
}

export const launch = (...flags) =>
  chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      ...flags,
    ],
  });

/**
 * Gives a file one server and one browser, and returns the function that declares its tests. Each test has a fresh
 * profile, and must leave an accessible page and no error in the console. `options.before` runs before the page does.
 */
export function scenarios(...flags) {
  let server;
  let browser;
  before(async () => {
    [server, browser] = await Promise.all([serve(...flags), launch()]);
  });
  after(async () => {
    await browser.close();
    server.stop();
  });
  return (name, hash, body, { before, ...options } = {}) =>
    test(name, async () => {
      const context = await browser.newContext({
        viewport: { width: 1280, height: 800 },
        serviceWorkers: "block",
        ...options,
      });
      try {
        if (before) await context.addInitScript(before);
        const user = await visit(await context.newPage(), server.url + hash, options);
        await body(user, user.page);
        // The site shows the same elements.
        if (!SITE) await user.isAccessible();
        user.sawNoError();
      } finally {
        await context.close();
      }
    });
}
