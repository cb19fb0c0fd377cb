// The guided lesson, one step at a time.

import { act, begin } from "../core/api.js";
import * as board from "../core/board.js";
import { announce, button, card, fill, h, segments } from "../core/dom.js";
import { go } from "../core/route.js";
import { CHAPTERS } from "./lessons.js";

const STEPS = CHAPTERS.flatMap((chapter) => chapter.steps.map((step) => ({ chapter, step })));

/** @param {Visit} visit */
export async function learn({ params, signal, panel, keys }) {
  const place = STEPS[Number(params[0]) - 1] ? Number(params[0]) - 1 : 0;
  const { chapter, step } = STEPS[place];
  /** @type {Game} */
  let game = await begin(chapter.setup, { signal });
  for (const number of step.moves ?? []) game = await act(game.code, { do: "play", number }, { signal });

  /** @param {string | undefined} overlay */
  const draw = async (overlay) => {
    const { picture } = overlay ? await act(game.code, { do: "analyse", overlay }, { signal }) : game;
    board.show({ ...picture, caption: step.title });
    const played = game.nodes[game.current].number;
    for (const [role, edges] of Object.entries(step.marks ?? {})) {
      for (const id of edges.filter((id) => id !== played)) board.mark({ kind: "edge", id }, role);
    }
  };
  const feedback = h("p", { id: "feedback" });
  const isLast = place === STEPS.length - 1;
  const onward = () => go(isLast ? ["play"] : ["learn", place + 2]);
  const back = () => go(["learn", Math.max(1, place)]);
  const next = button(isLast ? "Go and play" : "Next", onward, { id: "next" });

  /** @param {boolean} isRight */
  const judge = (isRight) => {
    const text = isRight ? step.done : step.wrong;
    fill(feedback, text).className = isRight ? "right" : "wrong";
    announce(text);
    if (!isRight) return;
    board.offer([]);
    next.classList.add("primary");
    next.focus({ preventScroll: true });
  };
  const found = new Set();
  const pick = async (/** @type {Target} */ target) => {
    if (!(step.find?.edges ?? step.play)?.includes(target.id)) return judge(false);
    if (step.find) {
      board.mark(target, step.find.role);
      fill(feedback, `${found.add(target.id).size} of ${step.find.edges.length} found.`).className = "";
      return found.size === step.find.edges.length ? judge(true) : announce(feedback.textContent ?? "");
    }
    board.offer([]);
    game = await act(game.code, { do: "play", number: target.id }, { signal });
    await draw(step.result);
    judge(true);
  };

  await draw(step.overlay);
  document.body.dataset.turn = "";
  if (step.answer === undefined)
    board.offer(
      game.legal.map(([id, name]) => ({ kind: "edge", id: Number(id), name })),
      pick,
    );
  const firstStep = (/** @type {string} */ title) => STEPS.findIndex((entry) => entry.chapter.title === title) + 1;
  const answers = [0, 1, 2, 3].map((value) => button(String(value), () => judge(value === step.answer)));
  const number = chapter.steps.indexOf(step) + 1;
  keys.push(["ArrowLeft", "The step before", back], ["ArrowRight", "The next step", onward]);
  fill(
    panel,
    card(
      "",
      segments(
        "Chapter",
        CHAPTERS.map(({ title }) => [title, title]),
        chapter.title,
        (title) => go(["learn", firstStep(title)]),
      ),
      h("progress", { value: number, max: chapter.steps.length, "aria-label": "Steps of this chapter" }),
      h("h2", {}, `${number}. ${step.title}`),
      h("p", { class: "lesson" }, step.text),
      step.answer !== undefined && h("div", { class: "row even", role: "group", "aria-label": "Answers" }, ...answers),
      feedback,
      h("div", { class: "row even" }, button("Back", back, { disabled: place === 0 }), next),
    ),
  );
  announce(`${step.title}. ${step.text}`);
}
