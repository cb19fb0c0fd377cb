// The site as a set of files: its size, what it asks for, working offline, and new releases.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { named, siteFiles } from "../browser/static.js";
import { RING } from "../browser/support.js";
import { visit } from "../browser/user.js";
import { onSite, TOO_HARD, TWO_PEOPLE } from "./support.js";

const isKept = (page) => page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");

/** Replaces every file, as publishing a release does. */
function publish(files) {
  const [old] = named(files, "/main.js").split("/");
  const renamed = (text) => String(text).replaceAll(old, "release-1");
  for (const [name, content] of [...files]) {
    files.delete(name);
    files.set(renamed(name), name.includes("/") ? content : renamed(content));
  }
  files.set("release-1/main.js", `${files.get("release-1/main.js")}document.title = "the new release";`);
}

test("the whole site is at most 2.25 MiB, gzipped", (t) => {
  const size = [...siteFiles().values()].reduce((sum, content) => sum + gzipSync(content).length, 0);
  t.diagnostic(`${size} bytes`);
  assert.ok(size > 0 && size <= 2.25 * 2 ** 20, `${size} bytes`);
});

onSite("it asks only for its own files, sends nothing, and says so", async (site, page) => {
  const addresses = [];
  page.context().on("request", (request) => addresses.push(request.url()));
  const user = await visit(page, site.url);
  await isKept(page);
  await user.drop("ring.csv", RING);
  await user.sees("#panel", "on ring.csv");
  for (const view of ["Learn", "Edit", "Map", "Network", "Play"]) {
    await user.tab(view);
    await user.settled();
    await user.sees("#privacy", "never leave");
  }
  await user.isAccessible();
  user.sawNoError();
  const isOwn = (line) => site.files.has(line.replace(/^GET /, ""));
  const strays = site.requests.filter((line) => !isOwn(line));
  assert.deepEqual(
    [...strays, ...addresses.filter((url) => !url.replace(/^blob:/, "").startsWith(new URL(site.url).origin))],
    [],
  );
});

onSite("after one visit it works with no server", async (site, page) => {
  const user = await visit(page, site.url);
  await user.start(TWO_PEOPLE);
  await user.play(1);
  await isKept(page);
  site.stop();
  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
  await user.reload();
  await user.play(2);
  const other = await user.newTab(`${site.url}index.html?from=mail#network`);
  await other.sees("#caption", "safe region");
  user.sawNoError();
});

onSite("a new release reaches a returning visitor at once, and replaces the stored one", async (site, page) => {
  const user = await visit(page, site.url);
  await user.start(TWO_PEOPLE);
  await user.play(1);
  await isKept(page);
  await page.evaluate(() => caches.open("another site"));
  publish(site.files);
  const later = await user.newTab();
  assert.equal(await later.page.title(), "the new release");
  assert.deepEqual(await later.moves(), ["1.e1"]);
  const kept = () => later.page.evaluate(async () => (await caches.keys()).map((name) => name.split(" ").at(-1)));
  const names = async () => String((await kept()).sort());
  for (const end = Date.now() + 60_000; (await names()) !== "release-1,site" && Date.now() < end; ) await sleep(100);
  assert.equal(await names(), "release-1,site");
  site.stop();
  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
  await later.reload();
  assert.equal(await later.page.title(), "the new release");

  // The first tab's files are gone from the server and the cache, and it can still start a worker.
  await user.start(TOO_HARD);
  await page.getByRole("switch").check();
  await user.sees("#analysis", "positions searched");
  await user.play(1);
  user.sawNoError();
});

onSite("a solver that could not be fetched can be retried", async (site, page) => {
  const name = named(site.files, ".wasm");
  await page.route(`**/${name}`, (route) => route.abort(), { times: 1 });
  const user = await visit(page, site.url);
  await user.sees(".failure", "could not be fetched");
  await user.press("Retry");
  await user.sees("#status", "your turn");
});
