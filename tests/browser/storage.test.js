// The browser's storage: several tabs, its versions, and having none.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { scenarios } from "./support.js";

const scenario = scenarios();
const BRIDGIT = { Board: "bridgit:4", Opponent: "human" };

scenario("a new tab goes on with the work, and neither overwrites the other", "", async (user) => {
  await user.start(BRIDGIT);
  await user.play(1);
  const other = await user.newTab();
  await other.play(2);
  await user.play(3);
  for (const [tab, last] of [
    [other, "2.e2"],
    [user, "2.e3"],
  ]) {
    // The lesson's address holds no game, so this one comes from storage.
    await tab.tab("Learn");
    await tab.reload();
    await tab.tab("Play");
    assert.deepEqual(await tab.moves(), ["1.e1", last]);
  }
});

scenario("a duplicated tab does not overwrite its original", "", async (user, page) => {
  await user.start(BRIDGIT);
  await user.play(1);
  // Duplicating copies the history's entries and sessionStorage.
  const copy = await (await Promise.all([page.waitForEvent("popup"), page.evaluate(() => void open("icon.svg"))]))[0];
  await copy.waitForURL(/icon/);
  const [state, url] = [await page.evaluate(() => history.state), page.url()];
  await copy.evaluate(([state, url]) => history.replaceState(state, "", url), [state, url]);
  await copy.reload();
  await copy.getByLabel("Type a move").fill("2");
  await copy.keyboard.press("Enter");
  await copy.waitForSelector(".move:nth-child(2)");
  await user.reload();
  assert.deepEqual(await user.moves(), ["1.e1"]);
});

scenario("a reload loses no write that was still waiting for its turn", "", async (user, page) => {
  await user.start(BRIDGIT);
  const other = await user.newTab();
  await other.page.evaluate(
    () =>
      new Promise((resolve) => {
        indexedDB.open("graphgames").onsuccess = ({ target }) => {
          const store = target.result.transaction("works", "readwrite").objectStore("works");
          const keepBusy = () => {
            if (!window.isReleased) store.count().onsuccess = () => resolve(keepBusy());
          };
          keepBusy();
        };
      }),
  );
  await user.play(1);
  await user.tab("Learn");
  await page.reload();
  await other.page.evaluate(() => Object.assign(window, { isReleased: true }) && null);
  await user.ready();
  await user.tab("Play");
  assert.deepEqual(await user.moves(), ["1.e1"]);
});

/** Replaces the database, from a page that does not hold it open. */
async function plant(page, version, stores) {
  const address = page.url().split("#")[0];
  await page.route("**/blank", (route) =>
    route.fulfill({ contentType: "text/html", body: '<link rel="icon" href="icon.svg">' }),
  );
  await page.goto(`${address}blank`);
  await page.evaluate(
    ([version, stores]) =>
      new Promise((resolve) => {
        indexedDB.deleteDatabase("graphgames");
        const request = indexedDB.open("graphgames", version);
        request.onupgradeneeded = () => {
          for (const [name, records] of Object.entries(stores)) {
            const store = request.result.createObjectStore(name, { keyPath: ["tab", "id"] });
            for (const record of records) store.put(record);
          }
        };
        request.onsuccess = () => resolve(request.result.close());
      }),
    [version, stores],
  );
  await page.goto(address);
}

const SAMPLE = (version = 1) => JSON.parse(readFileSync(new URL(`data/storage-${version}.json`, import.meta.url)));

scenario("storage of version 1 opens whole", "", async (user, page) => {
  await plant(page, 1, SAMPLE());
  await user.sees("#panel", "on your graph, from u to v");
  assert.deepEqual(await user.moves(), ["1.e1", "2.e2", "2.e3"]);
  await user.tab("Learn");
  assert.match(page.url(), /#learn\/3$/);
  await user.tab("Edit");
  await user.sees("#caption", "4 vertices, 7 edges");
  await user.press("Redo");
  await user.sees("#caption", "5 vertices, 7 edges");
  await user.keys("u", "u", "u");
  await user.tab("Play");
  await user.sees("#panel", "on lesson, from s to t");
});

scenario("storage of version 2 opens whole", "", async (user, page) => {
  await plant(page, 2, SAMPLE(2));
  await user.tab("Edit");
  await user.sees("#caption", "4 vertices, 8 edges");
  await user.keys("u");
  await user.sees("#caption", "4 vertices, 7 edges");
  await user.tab("Play");
  assert.deepEqual(await user.moves(), ["1.e7"]);
  await user.sees("#review", "With best play");
});

scenario("no earlier work is dropped, however much there is, until it is removed", "", async (user, page) => {
  const { summaries, works } = SAMPLE();
  const copies = (record) =>
    Array.from({ length: 130 }, (_, n) => ({
      ...record,
      id: `w${n}`,
      title: `Work ${n}.`,
      savedAt: 1e12 + n,
      continues: null,
      digest: `${n}`,
    }));
  await plant(page, 1, { summaries: copies(summaries[0]), works: copies(works[0]) });
  const listAll = async () => {
    await user.ready();
    await user.reload();
    await page.getByText("Earlier work").click();
    await page.getByRole("button", { name: "Show all" }).click();
    await user.sees("#recent", "Work 1.");
  };
  await listAll();
  await user.isAccessible();
  const oldest = page.locator(".recent > div", { hasText: "Work 0." });
  page.once("dialog", (dialog) => dialog.dismiss());
  await oldest.getByTitle("Remove").click();
  await listAll();
  page.once("dialog", (dialog) => dialog.accept());
  await oldest.getByTitle("Remove").click();
  await oldest.waitFor({ state: "detached" });
  await listAll();
  assert.equal(await oldest.count(), 0);
});

scenario("storage of a newer release is left as it is", "", async (user, page) => {
  await plant(page, 3, { works: [{ tab: "a", id: "b" }] });
  await user.sees("#warning", "newer release");
  await user.edge(1);
  await user.sees(".move", "1.e1");
  assert.deepEqual(await page.evaluate(() => indexedDB.databases()), [{ name: "graphgames", version: 3 }]);
});

const switchOff = () => {
  for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  }
};
// A full disk aborts the transaction, some time after the write was accepted.
const fillUp = () => {
  const { commit } = IDBTransaction.prototype;
  IDBTransaction.prototype.commit = function () {
    if (localStorage.isFull) this.abort();
    else commit.call(this);
  };
};

for (const [state, before] of [
  ["switched off", switchOff],
  ["full", fillUp],
]) {
  const body = async (user, page) => {
    await user.start(BRIDGIT);
    await user.play(1);
    if (state === "full") await page.evaluate(() => localStorage.setItem("isFull", "yes"));
    await user.play(2, 3);
    await user.sees("#warning", `storage is ${state}`);
    await user.start({ Board: "lesson" });
    await user.back();
    await user.sees(".move", "3.e3");
    await user.reload();
    await user.back();
    await user.sees(".move[aria-current]", "2.e2");
    assert.deepEqual(await user.moves(), ["1.e1", "2.e2", "3.e3"]);
    await user.keys("t");
  };
  scenario(`storage that is ${state} gets a notice, and a reload keeps the game`, "", body, { before });
}
