// Downloads: the graph, its picture, the game and its certificate.

import { notes } from "../files/dialog.js";
import { download } from "../files/transfer.js";
import { act } from "./api.js";
import { button, fill, h, select, set, trust } from "./dom.js";
import { isSite } from "./form.js";
import { copy, embedding } from "./links.js";
import { link } from "./route.js";
import { progressText } from "./solving.js";
import * as workspace from "./workspace.js";

const LARGEST_PNG = 4096;

/** The format that was last chosen, in any view. */
let lastFormat = "gml";

/** @param {string} base64 */
function decoded(base64) {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, place) => text.charCodeAt(place));
}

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

// The notes are about the game as it was.
addEventListener("gamechange", () => document.querySelector("#export-notes .notes")?.remove());

/** @returns {Promise<[string, string[]]>} A link, and what to say of it. */
const plainLink = async () => [await link(), []];

/**
 * @param {Catalogue} catalogue
 * @param {() => Shown} shown What is on the board now.
 * @param {object} [options]
 * @param {boolean} [options.isGame] Whether there is a game to save and to certify.
 * @param {boolean} [options.hasSgf] Whether it is a game of Hex.
 * @param {boolean} [options.isPlan] Whether the board shows new links, which the graph's file then has too.
 * @param {typeof plainLink} [options.makeLink]
 */
export function exportCard(
  catalogue,
  shown,
  { isGame = false, hasSgf = false, isPlan = false, makeLink = plainLink } = {},
) {
  const [told, running] = [h("div", { id: "export-notes", role: "status" }), h("div", { id: "exporting" })];

  /**
   * Asks for an export, with its progress and a way to cancel it.
   * @param {string} what
   */
  async function make(what) {
    const [{ game, screen }, cancel, text] = [shown(), new AbortController(), h("span", { class: "quiet small" })];
    const row = h(
      "div",
      { class: "row" },
      trust("thinking"),
      button("Cancel", () => cancel.abort()),
      text,
    );
    const onProgress = (/** @type {Progress} */ progress) => void fill(text, progressText(progress));
    fill(told);
    running.append(row);
    try {
      const { code, board } = game ?? (await workspace.game());
      return { board, ...(await act(code, { do: "export", what, screen }, { signal: cancel.signal, onProgress })) };
    } finally {
      row.remove();
    }
  }

  /**
   * @param {string} what
   * @param {string} ending Of the file's name.
   * @param {string} type
   */
  const save = async (what, ending, type = "text/plain") => {
    const { board, text, base64, extension, notices } = await make(what);
    const bytes = base64 && decoded(base64);
    if (bytes) return download(board, `${ending}.${extension}`, new Blob([bytes]));
    const content = new Blob([text], { type });
    download(board, ending, ending.endsWith(".png") ? await rasterise(content) : content);
    fill(told, notes(notices));
  };
  /** It may take long, and is not begun twice. */
  const certify = () => !running.childElementCount && save("certificate", "-certificate");
  const formats = catalogue.formats.map(([name]) => /** @type {[string, string]} */ ([name, name]));
  const format = set(select(formats, lastFormat), { "aria-label": "Graph format" });
  format.addEventListener("change", () => {
    lastFormat = format.value;
  });
  const about = isPlan ? "-reinforced" : "";
  const saveGraph = () => save(format.value, `${about}.${catalogue.formats[format.selectedIndex][1]}`);
  const copyLink = async () => {
    const [href, remarks] = await makeLink();
    if (await copy(href))
      fill(told, notes(["the link is copied, and the graphgames command takes it too", ...remarks]));
  };
  const copyEmbedding = async () => {
    if (await copy(embedding((await make("puzzle")).text)))
      fill(told, notes(["the HTML is copied; it shows this board in another page"]));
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
      hasSgf && button("SGF", () => save("sgf", ".sgf", "application/x-go-sgf")),
      isGame && button("Analysis", () => save("analysis", "-analysis.txt")),
      isGame && button("Certificate", certify),
    ),
    running,
    told,
  );
}
