// The page on a touch screen 390 px wide.

import assert from "node:assert/strict";
import { PHONE, scenarios } from "./support.js";

const anywhere = scenarios();
const scenario = (name, hash, body) => anywhere(name, hash, body, PHONE);
const BRIDGIT = { Board: "bridgit:4", Opponent: "human" };

/** Fails unless each element is wholly on the screen, with nothing over its corners. */
async function inSight(page, ...selectors) {
  const isSeen = (element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const corners = [left + 8, right - 8].flatMap((x) => [top + 3, bottom - 3].map((y) => [x, y]));
    return corners.every((corner) => element.contains(document.elementFromPoint(...corner)));
  };
  for (const selector of selectors) assert.ok(await page.$eval(selector, isSeen), `${selector} is out of sight`);
}

/** The size in pixels of a label that can be seen, and otherwise 0. */
const sizeOf = (page, selector) =>
  page.$eval(selector, (text) =>
    getComputedStyle(text).visibility === "visible"
      ? (text.getAttribute("font-size") * text.getBoundingClientRect().width) / text.getBBox().width
      : 0,
  );

scenario("the board, the result of a tap and the steps are in sight together", "", async (user, page) => {
  await user.start({ ...BRIDGIT, Board: "typed", Name: "bridgit:2" });
  const together = () => inSight(page, "#board", "#status", "#remark", ".steps");
  await together();
  await user.play(1, 2, 3, 4);
  await together();
  await user.press("Retry");
  await user.sees("#remark", "Find a better move");
  await together();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);

  const before = await page.getAttribute("#board svg", "viewBox");
  await user.press("Zoom in");
  assert.notEqual(await page.getAttribute("#board svg", "viewBox"), before);
});

scenario("the board stays still, whatever the caption and the legend say", "", async (user, page) => {
  const place = () => page.locator('[data-vertex="0"] .target').boundingBox();
  const before = await place();
  await page.getByRole("switch").check();
  await user.settled();
  assert.deepEqual(await place(), before);
  await page.$eval("#caption", (caption) => caption.append(", and a good deal more than one line can hold"));
  assert.deepEqual(await place(), before);
});

scenario("a second tap on an edge plays no other", "", async (user, page) => {
  await user.start(BRIDGIT);
  const { x, y, width, height } = await page.locator('.badge[data-edge="5"] .plate').boundingBox();
  await user.play(5);
  // Beside the first tap too, as a later one would be.
  for (const [across, down] of [
    [0, 0],
    [0, 13],
    [13, 0],
  ]) {
    await page.touchscreen.tap(x + width / 2 + across, y + height / 2 + down);
    await user.settled();
  }
  assert.deepEqual(await user.moves(), ["1.e5"]);
});

scenario("a name that the text refers to can be read", "", async (user, page) => {
  await user.start({ ...BRIDGIT, Board: "bridgit:6" });
  await user.press("Hint");
  await user.sees("#remark", "Hint: ");
  const [, edge] = (await page.textContent("#remark")).match(/Hint: e(\d+)/);
  assert.ok((await sizeOf(page, `.badge[data-edge="${edge}"] text`)) > 10);
  assert.ok((await sizeOf(page, ".terminal text")) > 10);

  await user.tab("Map");
  await user.clickOn('.territory[data-vertex="0"] .land');
  await user.sees("#caption", "Alaska");
  assert.ok((await sizeOf(page, '.vertex[data-vertex="0"] .label')) > 10);
});

scenario("a message covers no control, and can be closed", "", async (user, page) => {
  await user.type("nonsense");
  await user.sees("#toast .error", "not a move");
  const [panel, message] = await Promise.all(["#panel", "#toast"].map((part) => page.locator(part).boundingBox()));
  assert.ok(panel.y + panel.height <= message.y + 3);
  await inSight(page, "#board", ".steps", "#toast .message");
  await user.press("Close the message");
  assert.equal(await user.count("#toast *"), 0);
});
