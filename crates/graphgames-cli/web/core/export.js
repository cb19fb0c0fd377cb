// Downloads: the graph, its picture, the game and its certificate.

import { act } from "./api.js";
import { button, h, select, set, toast } from "./dom.js";
import { link } from "./route.js";
import * as workspace from "./workspace.js";

const LARGEST_PNG = 4096;

/**
 * @param {string} name
 * @param {Blob} content
 */
function download(name, content) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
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

/**
 * @param {Catalogue} catalogue
 * @param {() => {code?: string, overlay?: string | null, report?: object}} shown What is on the board now. The
 *   code is that of the work, unless one is given.
 * @param {boolean} isGame Whether there is a game to save and to certify.
 */
export function exportCard(catalogue, shown, isGame) {
  /**
   * @param {string} what
   * @param {string} name
   * @param {string} type
   */
  const save = async (what, name, type = "application/json") => {
    const { code = (await workspace.game()).code, ...picture } = shown();
    const { text, proof, notices } = await act(code, { do: "export", what, ...picture });
    if (proof) return download("certificate.ggproof", new Blob([Uint8Array.from(atob(proof), (c) => c.charCodeAt(0))]));
    const content = new Blob([text], { type });
    download(name, name.endsWith(".png") ? await rasterise(content) : content);
    if (notices.length) toast(notices.join(" "));
  };
  const format = set(
    select(
      catalogue.formats.map(([name]) => [name, name]),
      "gml",
    ),
    { "aria-label": "Graph format" },
  );
  const saveGraph = () => save(format.value, `graph.${catalogue.formats[format.selectedIndex][1]}`, "text/plain");
  const copyLink = async () => {
    await navigator.clipboard.writeText(await link());
    toast("The link is copied. The graphgames command takes it too.");
  };
  return h(
    "details",
    { class: "card" },
    h("summary", {}, "Share and export"),
    h(
      "div",
      { class: "row" },
      button("Copy link", copyLink),
      button("SVG", () => save("svg", "board.svg", "image/svg+xml")),
      button("PNG", () => save("svg", "board.png", "image/svg+xml")),
      isGame && button("Game", () => save("game", "game.json")),
      isGame && button("Certificate", () => save("certificate", "certificate.json")),
    ),
    h("div", { class: "row" }, format, button("Graph", saveGraph)),
  );
}
