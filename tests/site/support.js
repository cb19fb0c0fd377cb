// The site as it is built, in a browser of each test's own.

import { test } from "node:test";
import { host } from "../browser/static.js";
import { launch } from "../browser/support.js";

/** Declares a test that gets a fresh host and a page. `flags` go to the browser. */
export const onSite = (name, body, flags = []) =>
  test(name, async () => {
    const [site, browser] = await Promise.all([host(), launch(...flags)]);
    try {
      const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"] });
      await body(site, await context.newPage());
    } finally {
      await browser.close();
      site.stop();
    }
  });

export const TWO_PEOPLE = { Board: "bridgit:4", Opponent: "human" };
/** No budget is enough for this. */
export const TOO_HARD = { Game: "arc-kayles", Board: "typed", Name: "grid:9x9", Opponent: "human" };

/** Presses a button of Share and export, and returns what it copies. */
export async function copied(user, name) {
  if (await user.page.getByRole("button", { name, exact: true }).isHidden()) {
    await user.page.getByText("Share and export").click();
  }
  await user.press(name);
  await user.sees("#export-notes", "is copied");
  return user.page.evaluate(() => navigator.clipboard.readText());
}

/** Sends a request as the page does, in either form. A refusal is returned. */
export const ask = (page, request, options) =>
  page.evaluate(
    async ([request, options]) => {
      const api = await import(new URL("core/api.js", document.querySelector("script[type=module]").src));
      return api.ask(request, options).catch((error) => error.reply ?? Promise.reject(error));
    },
    [request, options],
  );
