// A plain file server for the static site, under a sub-path and with no special headers.

import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join, relative } from "node:path";

/** The folder of the site, when that is the form under test. */
export const SITE = process.env.GRAPHGAMES_SITE;

const PATH = "/course/week-1/";
/** As on many servers, `.wasm` is missing. */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** The site's files, by name. */
export function siteFiles() {
  const found = readdirSync(SITE, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = found.map((entry) => join(entry.parentPath, entry.name));
  return new Map(paths.map((path) => [relative(SITE, path), readFileSync(path)]));
}

/** The first name in `files` with this ending. */
export const named = (files, ending) => [...files.keys()].find((name) => name.endsWith(ending));

/** Serves a map of files, which may change meanwhile. `requests` lists what was asked for. */
export async function host(files = siteFiles()) {
  const requests = [];
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const name = pathname.startsWith(PATH) ? pathname.slice(PATH.length) || "index.html" : pathname;
    requests.push(`${request.method} ${name}`);
    const headers = { "content-type": TYPES[extname(name)] ?? "text/plain", "cache-control": "max-age=600" };
    request.resume().on("end", () => response.writeHead(files.has(name) ? 200 : 404, headers).end(files.get(name)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}${PATH}`, files, requests, stop };
}

const GATE = `import { exchange as solve } from "./ungated.js";
export async function exchange(request, options) {
  if (request.op !== "start") {
    await (await fetch("api", { method: "POST", body: JSON.stringify(request), signal: options.signal })).text();
  }
  return solve(request, options);
}`;

/**
 * The site for the tests that both forms share. Those hold and fail requests on the network, so here each request
 * knocks at `api` before it goes to a worker. The tests in tests/site take the files as they are.
 */
export function hostGated() {
  const files = siteFiles();
  const solvers = named(files, "/solvers.js");
  files.set(solvers.replace("solvers", "ungated"), files.get(solvers)).set(solvers, GATE).set("api", "");
  return host(files);
}
