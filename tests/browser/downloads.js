// Files that go into the page and come out of it.

import { copyFileSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** Clicks a button, and gives the download under the name that the page chose. */
export async function saved(page, name, within = "#panel") {
  const button = page.locator(within).getByRole("button", { name, exact: true });
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  const path = join(dirname(await download.path()), download.suggestedFilename());
  copyFileSync(await download.path(), path);
  return { path, name: download.suggestedFilename(), text: readFileSync(path, "utf8") };
}

/** Clicks a button that asks for a file, and chooses one. */
export async function choose(page, button, name, content) {
  const asking = page.getByRole("button", { name: button, exact: true });
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), asking.click()]);
  await chooser.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
}

/** The cells of a table on the page. */
export const cells = (page, within) =>
  page
    .locator(`${within} tbody tr`)
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
