// Downloads: the graph, its picture, the game and its certificate.

import { notes } from "../files/dialog.js";
import { download } from "../files/transfer.js";
import { act } from "./api.js";
import { button, fill, h, select, set } from "./dom.js";
import { isSite } from "./form.js";
import { copy, embedding } from "./links.js";
import { link } from "./route.js";
import * as workspace from "./workspace.js";

const LARGEST_PNG = 4096;

/** The format that was last chosen, in any view. */
let lastFormat = "gml";

/** @param {Blob} svg */
async function rasterise(svg) {
  const image = h("img", { src: URL.createObjectURL(svg) });
  await image.decode();
  const scale = Math.min(2, LARGEST_PNG / Math.max(image.width, image.height));
  const canvas = h("canvas", { width: Math.round(image.width * scale), height: Math.round(image.height * scale) });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  /** @type {Blob | null} */
  const png = await new Promise((resolve) => canvas.toBlob(resolve));
  if (!png) throw new Error("the browser could not make the PNG; try SVG");
  return png;
}

/**
 * @param {Catalogue} catalogue
 * @param {() => Shown} shown What is on the board now.
 * @param {boolean} isGame Whether there is a game to save and to certify.
 * @param {boolean} [isPlan] Whether the board shows new links, which the graph's file then has too.
 */
export function exportCard(catalogue, shown, isGame, isPlan = false) {
  const told = h("div", { id: "export-notes", role: "status" });
  /**
   * @param {string} what
   * @param {string} ending Of the file's name.
   * @param {string} type
   */
  const save = async (what, ending, type = "text/plain") => {
    const { game, ...screen } = shown();
    const { code, board } = game ?? (await workspace.game());
    const terminals = game ? null : workspace.terminals();
    fill(told);
    const { text, base64, extension: usual, notices } = await act(code, { do: "export", what, terminals, ...screen });
    if (base64)
      return download(board, `${ending}.${usual}`, new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]));
    const content = new Blob([text], { type });
    download(board, ending, ending.endsWith(".png") ? await rasterise(content) : content);
    fill(told, notes(notices));
  };
  const formats = catalogue.formats.map(([name]) => /** @type {[string, string]} */ ([name, name]));
  const format = set(select(formats, lastFormat), { "aria-label": "Graph format" });
  format.addEventListener("change", () => {
    lastFormat = format.value;
  });
  const about = isPlan ? "-reinforced" : "";
  const saveGraph = () => save(format.value, `${about}.${catalogue.formats[format.selectedIndex][1]}`);
  const copyLink = async () => {
    if (!(await copy(await link()))) return;
    const lost = isPlan && workspace.kept("candidates") ? ["it does not hold the candidates file"] : [];
    fill(told, notes(["the link is copied, and the graphgames command takes it too", ...lost]));
  };
  const copyEmbedding = async () => {
    if (await copy(await embedding())) fill(told, notes(["the HTML is copied; it shows this board in another page"]));
  };
  return h(
    "details",
    { class: "card", open: isPlan },
    h("summary", {}, "Share and export"),
    h("div", { class: "row" }, format, button(isPlan ? "Reinforced graph" : "Graph", saveGraph)),
    h(
      "div",
      { class: "row" },
      button("Copy link", copyLink),
      isSite && isGame && button("Embed", copyEmbedding),
      button("SVG", () => save("svg", `${about}.svg`, "image/svg+xml")),
      button("PNG", () => save("svg", `${about}.png`, "image/svg+xml")),
      isGame && button("Game", () => save("game", "-game.json", "application/json")),
      isGame && button("Analysis", () => save("analysis", "-analysis.txt")),
      isGame && button("Certificate", () => save("certificate", "-certificate")),
    ),
    told,
  );
}
