// A user who does anything at any moment, against a server that is slow and fails. WALK_SEEDS="3 4 5" tries other walks.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { inflateSync } from "node:zlib";
import { generator, SEEDS, scenarios } from "./support.js";

const scenario = scenarios();
const STEPS = 120;

/** Whether a share code has the computer to move. It is worked out here, and not taken from the page. */
function isComputers(code) {
  const { moves, current, seats, first } = JSON.parse(inflateSync(Buffer.from(code.slice(4), "base64url")));
  let side = first === "short" ? 0 : 1;
  for (let node = current; node > 0; node = moves[node - 1][0]) side = 1 - side;
  return seats[side] !== null;
}

/** Each takes a number. None waits for what it has started. */
function actions(user, page) {
  const click = (selector, n = 0) => page.$$eval(selector, (all, n) => all[n % all.length]?.click(), n);
  const tap = async (n) => {
    const box = await page.evaluate(
      (edge) => document.querySelector(`.badge[data-edge="${edge}"]`)?.getBoundingClientRect().toJSON(),
      1 + (n % 25),
    );
    // In the editor a click could change the graph, which rightly starts another game.
    if (box && page.url().includes("#play")) await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
  };
  const type = async (n) => {
    await user.keys("m");
    if (await user.count("input:focus")) await page.keyboard.type(`${n % 28}\n`);
    await user.keys("Escape");
  };
  const key = (n) => user.keys(["ArrowLeft", "ArrowRight", "Home", "End", "u", "h", "r", "a"][n % 8]);
  const travel = async (n) => {
    const [way, can] = n % 3 ? ["goBack", "canGoBack"] : ["goForward", "canGoForward"];
    if (await page.evaluate((can) => navigation[can], can)) await page[way]();
  };
  const others = {
    travel,
    list: (n) => click(".move", n),
    retry: () => click(".failure button, #toast button"),
    leave: (n) => (n % 2 ? click("#tabs a", n >> 1) : page.reload()),
  };
  const play = () => click("#tab-play:not([aria-current])");
  return [tap, tap, tap, tap, type, type, key, key, play, play, ...Object.values(others)];
}

for (const seed of SEEDS) {
  const opponent = seed % 2 ? "random" : "human";
  scenario(`walk ${seed}, against ${opponent}, loses no move and has none out of turn`, "", async (starter) => {
    await starter.start({ Board: "bridgit:4", Opponent: opponent });
    // In a tab of its own, Back cannot leave the game.
    const user = await starter.newTab(starter.page.url());
    const { page } = user;
    const [choose, fate] = [generator(seed), generator(seed + 1000)];
    const [outOfTurn, done] = [[], []];
    const mend = await user.fail(() => fate(8) === 0);
    const hurry = await user.intercept(
      () => fate(3) === 0,
      (route) => sleep(fate(300)).then(() => route.fallback()),
    );
    page.on("request", (request) => {
      const { code, action } = request.postDataJSON() ?? {};
      const isMove = ["play", "type", "reply"].includes(action?.do);
      if (isMove && isComputers(code) !== (action.do === "reply")) outOfTurn.push({ action, code });
    });

    let seen = [];
    const checkMoves = async () => {
      const listed = await page.evaluate(() =>
        document.querySelector(".moves")
          ? [...document.querySelectorAll(".move")].map((move) => move.textContent)
          : null,
      );
      if (!listed) return;
      const now = listed.map((text) => text.match(/\d+\.e\d+/)[0]);
      const count = (moves, move) => moves.filter((other) => other === move).length;
      const lost = seen.filter((move) => count(now, move) < count(seen, move));
      assert.deepEqual(lost, [], `moves were lost at step ${done.length}, after ${done.slice(-12).join(" ")}`);
      seen = now;
    };
    const all = actions(user, page);
    // A slow machine gets further, until the walk has made a tree worth checking.
    while (done.length < STEPS || (seen.length < 6 && done.length < 10 * STEPS)) {
      const [action, n] = [all[choose(all.length)], choose(1000)];
      done.push(`${action.name}(${n})`);
      await action(n);
      await sleep(choose(4) ? 10 : 200);
      await checkMoves();
    }

    mend();
    hurry();
    await user.tab("Play");
    await user.keys("End");
    await user.settled();
    await checkMoves();
    assert.deepEqual(outOfTurn, []);
    assert.ok(seen.length >= 6);
    assert.match(await page.textContent("#status"), opponent === "human" ? /to move|wins/ : /your turn|wins/);
  });
}
