// Times the analysis of each [game, board] in its argument, on the server and on the site. browser.py runs it.

import { host } from "../tests/browser/static.js";
import { launch, serveNatively } from "../tests/browser/support.js";

const ROUNDS = 3;
const REPEATS = 3;

/** Runs in the page. */
async function time([game, board, repeats]) {
  const { act, begin } = await import(new URL("core/api.js", document.querySelector("script[type=module]").src));
  const { code } = await begin({ game, board });
  const runs = [];
  while (runs.length < repeats) {
    const began = performance.now();
    const { lines } = await act(code, { do: "analyse" });
    runs.push({ seconds: (performance.now() - began) / 1000, lines });
  }
  return runs;
}

/** A new browser has compiled nothing yet. */
async function visit({ url }, game, board) {
  const browser = await launch();
  const page = await browser.newPage({ serviceWorkers: "block" });
  await page.goto(url);
  await page.waitForSelector("#status");
  const runs = await page.evaluate(time, [game, board, REPEATS]);
  await browser.close();
  return runs;
}

const least = (runs) => Math.min(...runs.map(({ seconds }) => seconds));
const forms = await Promise.all([serveNatively(), host()]);
const results = [];
for (const [game, board] of JSON.parse(process.argv[2])) {
  const visits = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    for (const [place, form] of forms.entries()) visits[place].push(await visit(form, game, board));
  }
  const summary = (all) => ({ best: least(all.flat()), first: least(all.map(([run]) => run)), lines: all[0][0].lines });
  results.push(visits.map(summary));
}
for (const form of forms) form.stop();
console.log(JSON.stringify(results));
