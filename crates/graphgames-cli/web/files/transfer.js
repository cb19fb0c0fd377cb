// Bytes in and out of the browser.

import { attempt, button, h } from "../core/dom.js";

/** Base64 makes a third more of a file, and the server takes 16 MiB. */
const LARGEST_MIB = 11;

/**
 * A file as the server takes it.
 * @param {File} file
 * @returns {Promise<Upload>}
 */
export async function upload(file) {
  if (file.size > LARGEST_MIB * 2 ** 20) {
    throw new Error(`${file.name}: the page takes files of up to ${LARGEST_MIB} MiB; the command line takes more`);
  }
  const reader = new FileReader();
  await new Promise((resolve, reject) => {
    [reader.onload, reader.onerror] = [resolve, () => reject(new Error(`${file.name} cannot be read`))];
    reader.readAsDataURL(file);
  });
  return { name: file.name, base64: String(reader.result).split(",")[1] ?? "" };
}

/**
 * A button that asks for a file.
 * @param {string} label
 * @param {(file: File) => unknown} use
 */
export function fileButton(label, use) {
  const input = h("input", { type: "file", hidden: true });
  input.addEventListener("change", () => {
    const [file] = input.files ?? [];
    // The same file may be chosen again.
    input.value = "";
    if (file) attempt(() => use(file));
  });
  return h(
    "span",
    {},
    button(label, () => input.click()),
    input,
  );
}

/**
 * Saves a file under the name of the board, so that two boards' files cannot be mixed up.
 * @param {string} board
 * @param {string} ending Such as `-plan.csv`.
 * @param {Blob} content
 */
export function download(board, ending, content) {
  const stem = board.replace(/(\.[a-z]\w*)?(\.gz)?$/i, "").replace(/[^\p{L}\p{N}_]+/gu, "-");
  const href = URL.createObjectURL(content);
  h("a", { href, download: `${stem.slice(0, 80) || "graph"}${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/**
 * Excel takes CSV for UTF-8 only if it starts with a byte order mark, which plain ASCII can do without.
 * @param {string} text
 */
export const csvFile = (text) => new Blob([/\P{ASCII}/u.test(text) ? "\ufeff" : "", text], { type: "text/csv" });
