import assert from "node:assert/strict";
import { CHAPTERS } from "../../crates/graphgames-cli/web/views/lessons.js";
import { PHONE, scenarios } from "./support.js";

const scenario = scenarios();
const STEPS = CHAPTERS.flatMap((chapter) => chapter.steps.map((step) => ({ ...step, chapter })));
const LESSON = {
  vertices: [..."suvt"],
  edges: [
    [0, 1],
    [1, 2],
    [2, 3],
    [0, 1],
    [0, 2],
    [1, 3],
  ],
};
const numberOf = (title) => STEPS.findIndex((step) => step.title === title) + 1;

const edgesWith = (page, role) =>
  page.locator(`#board .edge.${role}`).evaluateAll((groups) => groups.map((group) => Number(group.dataset.edge)));

/** Whether some edges hold a cycle, and the vertices that they join to s. */
function shapeOf({ vertices, edges }, numbers) {
  let [part, hasCycle] = [vertices.map((_, place) => place), false];
  for (const number of numbers) {
    const [a, b] = edges[number - 1].map((end) => part[end]);
    hasCycle ||= a === b;
    part = part.map((label) => (label === a ? b : label));
  }
  return { hasCycle, reached: vertices.filter((_, place) => part[place] === part[0]).join("") };
}

/** The green and the purple set as they are drawn, each with the edges that are drawn in both. */
async function drawnPair(page, step) {
  const [both, graph] = [await edgesWith(page, "in-both"), (step.setup ?? step.chapter.setup).graph ?? LESSON];
  assert.deepEqual(both, await edgesWith(page, "secured"));
  assert.equal(await page.locator("#board .edge.in-both .glow").count(), 2 * both.length);
  const sets = await Promise.all(["first-tree", "second-tree"].map((role) => edgesWith(page, role)));
  return sets.map((set) => shapeOf(graph, [...set, ...both]));
}

/** The steps after which the text says that both trees, or both forests, are whole. */
const WHOLE = [
  "Two trees",
  "The exchange",
  "Your own repair",
  "Not every vertex",
  "Two forests",
  "The answer",
  "Your own answer",
];

scenario("every step can be done, and the picture shows what the text says", "#learn", async (user, page) => {
  await user.sees("#panel .lesson", "Short secures an edge");
  await user.edge(4);
  await user.sees("#feedback.wrong", "does not complete");
  for (const step of STEPS) {
    await user.sees("#panel .lesson", step.text);
    if (step.answer !== undefined) await user.press(String(step.answer));
    for (const edge of step.find?.edges ?? step.play?.slice(0, 1) ?? [])
      await (step.chapter.title === "Hex" ? user.vertex(edge) : user.edge(edge));
    await user.sees("#feedback.right", step.done);
    if (WHOLE.includes(step.title)) {
      for (const { hasCycle, reached } of await drawnPair(page, step)) {
        assert.ok(
          !hasCycle && (step.chapter.noun === "tree" ? reached === "suvt" : !reached.includes("t")),
          step.title,
        );
      }
    }
    if (step.chapter.title !== "Hex" && /(Short|Cut) (has won|wins[.:])/.test(step.done.slice(0, 70))) {
      await user.sees("#legend", step.done.match(/Short|Cut/)[0] === "Short" ? "winning path" : "winning cut");
      await user.isAccessible();
    }
    await page.click("#next");
  }
  await user.sees("#status", "Short to move");
});

scenario(
  "only the moves' values show where the least missing one is asked for",
  `#learn/${numberOf("The missing number")}`,
  async (user, page) => {
    await user.sees("#board", "→2");
    assert.deepEqual([...new Set(await page.locator("#board text:visible").allTextContents())].sort(), ["→0", "→2"]);
  },
);

scenario(
  "the pieces of the XOR step have the values that it names",
  `#learn/${numberOf("Adding pieces: XOR")}`,
  async (user, page) => {
    await user.sees("#board", "value 3");
    const values = (await page.locator("#board .note").allTextContents()).map((note) => Number(note.split(" ")[1]));
    assert.deepEqual([values.toSorted(), values[0] ^ values[1]], [[1, 3], STEPS.at(-1).answer]);
  },
);

const onPhone = async (user, page) => {
  await user.edge(7);
  await user.sees("#feedback.right", "some set of vertices that holds s and t");
  for (const part of ["#board", "#feedback", "#next"]) {
    const { y, height } = await page.locator(part).boundingBox();
    assert.ok(y >= 0 && y + height <= PHONE.viewport.height, part);
  }
};
scenario(
  "on a phone the board, the answer and Next are in view together",
  `#learn/${numberOf("Not every vertex")}`,
  onPhone,
  PHONE,
);
