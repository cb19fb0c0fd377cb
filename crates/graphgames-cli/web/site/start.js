// What the static site adds to the page.

import { h } from "../core/dom.js";

/** Where service workers are not to be had, as over plain HTTP, the site works all the same while it is online. */
export async function keepOffline() {
  try {
    await navigator.serviceWorker.register("service-worker.js", { updateViaCache: "none" });
  } catch {}
}

export const privacyNote = () =>
  h(
    "p",
    { class: "quiet small", id: "privacy" },
    "Everything is solved in this browser. Your files and games never leave it. ",
    h("a", { href: "licences.txt", target: "_blank" }, "Licences"),
  );
