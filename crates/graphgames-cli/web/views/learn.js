// The guided lesson, one step at a time.

import { act, begin } from "../core/api.js";
import * as board from "../core/board.js";
import { announce, button, card, fill, h, segments } from "../core/dom.js";
import { go } from "../core/route.js";
import { markPair, pairKey } from "../learn/pair.js";
import { CHAPTERS } from "./lessons.js";

const STEPS = CHAPTERS.flatMap((chapter) => chapter.steps.map((step) => ({ chapter, step })));

/** @param {Visit} visit */
export async function learn({ params, signal, panel, keys }) {
  const place = STEPS[Number(params[0]) - 1] ? Number(params[0]) - 1 : 0;
  const { chapter, step } = STEPS[place];
  /** @type {Game} */
  let game = await begin(step.setup ?? chapter.setup, { signal });
  for (const number of step.moves ?? []) game = await act(game.code, { do: "play", number }, { signal });

  /**
   * @param {Game} game
   * @param {string | undefined} overlay
   */
  const draw = async (game, overlay) => {
    /** @type {{picture: Picture}} */
    const { picture } = overlay ? await act(game.code, { do: "analyse", overlay }, { signal }) : game;
    board.show({ ...picture, caption: step.title });
    if (step.hidesWinner && overlay === step.overlay) {
      for (const ring of document.querySelectorAll("#board .winning .ring")) ring.remove();
      board.showLegend(picture.legend.filter(({ sample }) => !sample.includes("winning")));
    }
    // Once the game is over, the path or cut that ended it takes the place of the pair.
    if (!step.pair || game.winner !== null) return;
    markPair(step.pair, game);
    others = picture.legend.filter(({ sample }) => !sample.includes("secured"));
    showLegend();
  };
  /** @type {Picture["legend"]} */
  let others = [];
  const showLegend = () => board.showLegend([...pairKey(chapter.noun ?? ""), ...others]);
  const feedback = h("p", { id: "feedback" });
  const isLast = place === STEPS.length - 1;
  const onward = () => go(isLast ? ["play"] : ["learn", place + 2]);
  const back = () => go(["learn", Math.max(1, place)]);
  const next = button(isLast ? "Go and play" : "Next", onward, { id: "next" });

  const tell = (/** @type {string} */ text, kind = "") => {
    fill(feedback, text).className = kind;
    feedback.scrollIntoView({ block: "nearest" });
    announce(text);
  };
  /** @param {boolean} isRight */
  const judge = (isRight) => {
    tell(isRight ? step.done : step.wrong, isRight ? "right" : "wrong");
    if (!isRight) return;
    board.offer([]);
    next.classList.add("primary");
    next.focus({ preventScroll: true });
  };
  const found = new Set();
  const pick = async (/** @type {Target} */ target) => {
    if (!(step.find?.edges ?? step.play)?.includes(target.id)) return judge(false);
    if (step.find) {
      board.mark([target], step.find.role);
      if (step.pair) showLegend();
      const [count, wanted] = [found.add(target.id).size, step.find.edges.length];
      return count === wanted ? judge(true) : tell(`${count} of ${wanted} found.`);
    }
    board.offer([]);
    try {
      await draw(await act(game.code, { do: "play", number: target.id }, { signal }), step.result);
    } catch (error) {
      if (!signal.aborted) offerMoves();
      throw error;
    }
    judge(true);
  };
  const offerMoves = () =>
    board.offer(
      game.legal.map(([id, name]) => ({ kind: game.ruleset.playsEdges ? "edge" : "vertex", id: Number(id), name })),
      {
        pick,
        taken: ({ id }) => tell(chapter.taken ?? `e${id} is taken. Pick a free edge.`, "wrong"),
      },
    );

  await draw(game, step.overlay);
  if (step.answer === undefined) offerMoves();
  const firstStep = (/** @type {string} */ title) => STEPS.findIndex((entry) => entry.chapter.title === title) + 1;
  const answers = [0, 1, 2, 3].map((value) => button(String(value), () => judge(value === step.answer)));
  const number = chapter.steps.indexOf(step) + 1;
  keys.push(["ArrowLeft", "The step before", back], ["ArrowRight", "The next step", onward]);
  const chapters = segments(
    "Chapter",
    CHAPTERS.map(({ title }) => [title, title]),
    chapter.title,
    (title) => go(["learn", firstStep(title)]),
  );
  const progress = h("progress", { value: number, max: chapter.steps.length, "aria-label": "Steps of this chapter" });
  fill(
    panel,
    card("", chapters, progress),
    h(
      "div",
      { class: "card", id: "step" },
      h("h2", {}, `${number}. ${step.title}`),
      h("p", { class: "lesson" }, step.text),
      feedback,
      h(
        "div",
        { class: "row even onward" },
        step.answer !== undefined &&
          h("div", { class: "row even", role: "group", "aria-label": "Answers" }, ...answers),
        button("Back", back, { disabled: place === 0 }),
        next,
      ),
    ),
  ).scrollTop = 0;
  announce(`${step.title}. ${step.text}`);
}
