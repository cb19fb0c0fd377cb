// WebAssembly, whose `usize` has 32 bits, answers as the native build does.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { inflateSync } from "node:zlib";
import { host } from "../browser/static.js";
import { launch, serveNatively } from "../browser/support.js";
import { visit } from "../browser/user.js";
import { ask } from "./support.js";

const DATA = new URL("../../crates/graphgames/tests/data/", import.meta.url);
const screen = { view: "play" };
let servers;
let browser;
let pages;

before(async () => {
  [browser, ...servers] = await Promise.all([launch(), serveNatively("--timeout", "10m"), host()]);
  pages = await Promise.all(servers.map(async ({ url }) => (await visit(await browser.newPage(), url)).page));
});
after(async () => {
  await browser.close();
  for (const server of servers) server.stop();
});

/** A compressor may choose its bytes by processor, so codes are compared by what they hold. */
const unpacked = (code) => code && String(inflateSync(Buffer.from(code.slice("gg1_".length), "base64url")));

/** The reply that both forms give. A drawing may differ, since sines differ in their last bit between platforms. */
async function agreed(request) {
  const replies = await Promise.all(pages.map((page) => ask(page, request)));
  const [native, site] = replies.map((reply) => ({
    ...reply,
    code: unpacked(reply.code),
    picture: reply.picture?.caption,
  }));
  assert.deepEqual(site, native, JSON.stringify(request).slice(0, 300));
  return replies[0];
}

async function answered(request) {
  const reply = await agreed(request);
  assert.equal(reply.error, undefined);
  return reply;
}

const begin = (game, board, rest) => answered({ op: "new", game, board, seed: 7, ...rest });
const act = ({ code }, action) => answered({ op: "game", code, action });

const BOARDS = {
  shannon: ["lesson", "petersen", "risk", "bridgit:30", "regular:300,4,1", "torus:9x9", "wheel:70"],
  "arc-kayles": ["grid:4x5", "petersen:9,2", "regular:18,3,5", "path:70", "spider:3,9,24", "complete:13", "wheel:16"],
  "node-kayles": ["queens:6", "grid:5x6", "hypercube:5", "cycle:70", "regular:30,3,2", "star:70"],
  "octal:0.33": ["grid:3x5", "spider:5,6,7", "path:140"],
  "octal:0.007": ["grid:4x5", "petersen"],
};

for (const [game, boards] of Object.entries(BOARDS)) {
  test(`${game} has the same analyses and certificates`, async () => {
    for (const board of boards) {
      const start = await begin(game, board);
      const next = await act(start, { do: "play", number: start.legal.at(-1)[0] });
      for (const position of [start, next]) assert.equal((await act(position, { do: "analyse" })).certainty, "proved");
      const { base64 } = await act(next, { do: "export", what: "certificate", screen });
      const file = { name: "certificate", base64 };
      assert.equal((await answered({ op: "verify", file })).valid, true);
    }
  });
}

test("a seeded board is the same graph", async () => {
  const seeds = [0, 1, 2 ** 32 - 1].flatMap((seed) => [
    `regular:40,3,${seed}`,
    `regular:21,8,${seed}`,
    `puzzle:8,${seed}`,
  ]);
  const graphs = new Set();
  for (const board of seeds) {
    const games = await Promise.all(pages.map((page) => ask(page, { op: "new", game: "shannon", board })));
    const action = { do: "export", what: "edgelist", screen };
    const [native, site] = await Promise.all(games.map(({ code }, at) => ask(pages[at], { op: "game", code, action })));
    assert.deepEqual(site, native, board);
    graphs.add(native.text);
  }
  assert.equal(graphs.size, seeds.length);
});

test("numbers past 32 bits are taken or refused alike", async () => {
  const [large, largest] = [2n ** 32n + 3n, 2n ** 64n - 1n];
  const boards = [large, largest].flatMap((n) => [`regular:10,3,${n}`, `path:${n}`, `grid:${n}x1`, `spider:1,1,${n}`]);
  for (const board of [...boards, "grid:65536x65536", "torus:65537x65536", "complete:92683", "hypercube:33"]) {
    await agreed({ op: "new", game: "arc-kayles", board });
  }
  const sparse = await answered({ op: "new", game: "shannon", board: "path:99999" });
  assert.match(JSON.stringify(await act(sparse, { do: "report", kind: "network" })), /4,999,850,001 pairs/);
  const texts = {
    "a.col": `p edge ${large} 1\ne 1 2\n`,
    "b.col": `p edge 3 1\ne 1 ${large}\n`,
    "c.txt": `3 ${large}\n`,
  };
  for (const [name, text] of Object.entries(texts)) {
    const replies = await Promise.all(
      pages.map((page) => ask(page, { op: "preview", file: { name, base64: btoa(text) } })),
    );
    assert.deepEqual(...replies.map(({ vertices, edges, refusal }) => [vertices, edges, Boolean(refusal)]), name);
  }
});

test("seeded opponents play the same game", async () => {
  for (const [game, board] of [
    ["shannon", "bridgit:4"],
    ["arc-kayles", "grid:4x4"],
  ]) {
    let position = await begin(game, board, { seats: ["easy", "hard"] });
    while (position.winner === null) position = await act(position, { do: "reply" });
    await act(position, { do: "review" });
  }
});

test("network reports are the same", async () => {
  for (const board of ["risk", "grid:6x6", "regular:60,3,4"]) {
    const game = await begin("shannon", board);
    await act(game, { do: "report", kind: "network" });
    await act(game, { do: "export", what: "pairs", screen });
  }
});

test("every sample file is read alike", async () => {
  const folder = new URL("files/", DATA);
  const files = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
  assert.ok(files.length > 30);
  for (const { name } of files) {
    await agreed({ op: "preview", file: { name, base64: readFileSync(new URL(name, folder), "base64") } });
  }
});

test("stored games open", async () => {
  const read = (name) => readFileSync(new URL(name, DATA), "utf8");
  await act({ code: read("game-v1.code") }, { do: "view" });
  for (const name of ["game-v1.json", "game-v2.json"]) await answered({ op: "open", saved: read(name) });
});
