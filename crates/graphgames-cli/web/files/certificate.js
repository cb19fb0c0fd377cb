// Checking a certificate, with the checker that `graphgames verify` uses, and then playing against it.

import { ask } from "../core/api.js";
import { button, fill, h, trust } from "../core/dom.js";
import { tied } from "../core/requests.js";
import { go } from "../core/route.js";
import { challenge } from "../play/proof.js";
import { upload } from "./transfer.js";

/** Its `format` may stand anywhere in a JSON certificate, but no larger file is opened. */
const SEARCHED_BYTES = 16 * 2 ** 20;

/**
 * A damaged one is known by whichever of its marks is left, so that it gets the checker's verdict.
 * @param {File} file
 */
export async function isCertificate(file) {
  const text = await file.slice(0, SEARCHED_BYTES).text();
  if (text.startsWith("graphgames-proof") || /\.ggproof$/i.test(file.name)) return true;
  const hasClaim = /"(outcome|grundy)"\s*:/.test(text) && /"graph"\s*:\s*\{\s*"vertices"\s*:/.test(text);
  return hasClaim || /:\s*"graphgames-certificate"/.test(text);
}

/** @param {{valid: boolean | null, text: string}} verdict */
function said({ valid, text }) {
  if (valid) return h("p", {}, trust("proved"), `Valid. ${text}`);
  if (valid === false) return h("p", { class: "finding" }, `Not valid: ${text}.`);
  return h("p", {}, trust("unknown"), `The check did not finish: ${text}. graphgames verify has more time and memory.`);
}

/**
 * Shows the verdict in a dialog. Closing it cancels the check.
 * @param {File} file
 */
export function checkCertificate(file) {
  /** @type {HTMLDialogElement | null} */ (document.querySelector("#certificate"))?.close();
  const closed = new AbortController();
  const result = h("div", { id: "verdict", "aria-live": "polite" });
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { id: "certificate", "aria-label": "Certificate" },
    h("h2", {}, file.name),
    result,
    button("Close", () => dialog.close(), { class: "primary" }),
  );
  dialog.addEventListener("close", () => {
    closed.abort();
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
  const play = async () => {
    await challenge(await upload(file)).finally(() => dialog.close());
    go(["play", null]);
  };
  tied(closed.signal, {
    onWait: () => fill(result, trust("thinking")),
    onAnswer: (verdict) =>
      fill(result, said(verdict), verdict.playable && h("p", {}, button("Play against the proof", play))),
    onFail: (notice) => fill(result, notice),
  }).ask(async (signal) => ask({ op: "verify", file: await upload(file) }, { signal }));
}
