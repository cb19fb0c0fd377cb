// A certificate that is dropped on the page is checked, and the work stays.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { command, scenarios } from "./support.js";

const scenario = scenarios();
const sample = (name) => new URL(`../../crates/graphgames-cli/tests/data/${name}`, import.meta.url).pathname;

const drop = (page, name, bytes) =>
  page.evaluate(
    ([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, [...bytes]],
  );

scenario("a certificate of each kind gets the command's verdict, whatever its name", "", async (user, page) => {
  await user.start({ Board: "lesson", Opponent: "human" });
  await user.play(1);
  const names = ["shannon-certificate-v1.json", "kayles-certificate-v1.json", "proofs/cram-v1.ggproof"];
  for (const path of [...names, "proofs/misere-v1.ggproof", "proofs/octal-v1.ggproof"].map(sample)) {
    await drop(page, "download", readFileSync(path));
    await user.sees("#verdict", `Valid. ${command("verify", path).claim}`);
  }
  await user.isAccessible();
  await user.press("Close");
  await user.play(2);
  assert.deepEqual(await user.moves(), ["1.e1", "2.e2"]);
});

scenario("a forged or cut certificate is not valid", "", async (user, page) => {
  const honest = readFileSync(sample("shannon-certificate-v1.json"), "utf8");
  const { format, ...rest } = JSON.parse(honest);
  await user.drop("forged.json", JSON.stringify({ ...rest, deleted: [1, 2, 3], format }, null, 2));
  await user.sees("#verdict", "Not valid: ");
  await drop(page, "cut.ggproof", readFileSync(sample("proofs/cram-v1.ggproof")).subarray(0, -9));
  await user.sees("#verdict", "Not valid: the proof is cut off");
  assert.equal(await user.count("#verdict .proved"), 0);
  await drop(page, "download", readFileSync(sample("proofs/cram-v1.ggproof")).fill(120, 0, 8));
  await user.sees("#verdict", "Not valid: the proof is damaged");
  await user.drop("download.json", `xx${honest.slice(20)}`);
  await user.sees("#verdict", "Not valid: the certificate is damaged");
});

scenario("the page accepts the certificates that it saves", "", async (user, page) => {
  await page.getByText("Share and export").click();
  await drop(page, "saved", readFileSync(await user.download("Certificate")));
  await user.sees("#verdict", "Valid. ");
  await user.press("Close");
  await user.start({ Game: "arc-kayles", Board: "typed", Name: "grid:3x5", Opponent: "human" });
  await page.getByText("Share and export").click();
  await drop(page, "saved", readFileSync(await user.download("Certificate")));
  await user.sees("#verdict", "15 vertices");
});
