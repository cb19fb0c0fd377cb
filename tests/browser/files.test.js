import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { cells, choose } from "./downloads.js";
import { PHONE, scenarios } from "./support.js";

const scenario = scenarios();
const UNCLEAR = "Oslo,Rome\nParis,Bern\nBern,Wien\n";
const namesNoFlag = async (page) => assert.doesNotMatch(await page.innerText("body"), /--[a-z]/);

const ambiguous = async (user, page) => {
  await user.drop("links.csv", UNCLEAR);
  await user.sees("#reading", "may be column names or an edge");
  await user.sees("#choices .fault", "Oslo");
  await namesNoFlag(page);
  await user.isAccessible();
  assert.ok(await page.getByRole("button", { name: "Open", exact: true }).isDisabled());
  await user.press("Header row: no");
  await user.sees("#reading", "5 vertices and 3 edges");
  await page.getByLabel("Header row").selectOption("yes");
  await user.sees("#reading", "3 vertices and 2 edges");
  assert.deepEqual(await cells(page, "#reading"), [
    ["Paris", "Bern"],
    ["Bern", "Wien"],
  ]);
  await page.getByText("More choices").click();
  await page.getByLabel("Lines to skip").fill("t");
  await user.sees("#reading", "“Lines to skip”: give a whole number");
  await page.keyboard.press("Enter");
  await page.getByLabel("Lines to skip").fill("");
  await page.keyboard.press("Enter");
  await user.sees("#report", "3 sites and 2 links");
  await user.sees("#file-notes", "Header row: yes");
  await user.sees("#file-notes", 'from the columns "Oslo" and "Rome"');
};
scenario("an ambiguous file opens a dialog with a preview", "#network", ambiguous);
scenario("and on a phone", "#network", ambiguous, PHONE);

scenario("the dialog offers a file's own columns, sheets and costs", "#network", async (user, page) => {
  await user.drop("cables.csv", "Host,Port,Peer\na,p1,b\nb,p2,c\nc,p3,a\nc,p4,d\n");
  await user.press("Columns: Host,Peer");
  await user.sees("#reading", "4 vertices and 4 edges");
  assert.deepEqual((await cells(page, "#source"))[0], ["2", "a", "p1", "b"]);
  await page.getByLabel("Second end").selectOption("2: Port");
  await user.sees("#reading", '7 vertices and 4 edges, from the columns "Host" and "Port"');
  await page.getByLabel("Second end").selectOption("3: Peer");
  await user.sees("#reading", "4 vertices and 4 edges");
  await user.press("Open");
  await user.sees("#report", "4 sites and 4 links");
  await user.press("Reinforce");
  await choose(page, "Candidates file…", "offers.csv", "From,To,km,Total\na,d,1,90\na,d,2,20\nb,d,3,50\n");
  await user.sees("#reading", "no one column plainly is the cost");
  await namesNoFlag(page);
  await page.getByLabel("Cost").selectOption("4: Total");
  await page.keyboard.press("Enter");
  await user.sees("#report", 'their costs from the column "Total"');
  await user.reload();
  await user.sees("#report", "cost 70");
  await user.press("Read the candidates another way…");
  await page.getByLabel("Cost").selectOption("3: km");
  await page.keyboard.press("Enter");
  await user.sees("#report", "cost 3");

  await user.press("Safe regions");
  await choose(page, "Open a file…", "links.xlsx", readFileSync("crates/graphgames/tests/data/field/links.xlsx"));
  await user.sees("#report", "4 sites and 5 links");
  await page.getByText("How the file was read").first().click();
  await user.press("Read it another way…");
  await user.sees("#reading", "5 edges");
  assert.equal(await page.getByLabel("Sheet").locator("option").count(), 2);
});

scenario("a cancelled dialog or a bad file leaves the game as it was", "", async (user, page) => {
  await user.edge(1);
  await user.sees(".move", "2.");
  for (const cancel of [() => user.press("Cancel"), () => page.keyboard.press("Escape")]) {
    await user.drop("links.csv", UNCLEAR);
    await user.sees("#reading", "may be column names");
    await cancel();
    await page.waitForSelector("#choices", { state: "detached" });
    await user.sees(".move", "1.e1");
  }
  await user.drop("cut.gml", "graph [\n node [ id 1");
  await user.sees("#toast .error", "cut.gml, line 2");
  await user.sees(".move", "1.e1");
  assert.equal(await user.count("#choices"), 0);
});

scenario("a second file closes the first one's dialog", "#network", async (user) => {
  await user.drop("links.csv", UNCLEAR);
  await user.sees("#reading", "may be column names");
  await user.drop("plain.txt", "a b\nb c\n");
  await user.sees("#panel h2", "plain.txt");
  assert.equal(await user.count("#choices"), 0);
});

scenario("notes on a file stay in every view, and it can be read another way", "#network", async (user, page) => {
  const both = "a b\nb a\nb c\nc b\n";
  await user.drop("both.txt", both);
  await user.sees("#report", "3 sites and 2 links");
  await user.press("Read it another way…");
  await user.press("Mirrored edges: keep");
  await user.sees("#reading", "4 edges");
  await user.press("Cancel");
  await user.reload();
  for (const view of ["Play", "Edit", "Map", "Network"]) {
    await user.tab(view);
    await user.sees("#file-notes", "“Mirrored edges: keep” keeps them all");
    await namesNoFlag(page);
  }
  await choose(page, "Choose it again to read it another way…", "both.txt", both);
  await user.press("Mirrored edges: keep");
  await user.sees("#reading", "4 edges");
  await user.press("Open");
  await user.sees("#report", "3 sites and 4 links");
});

scenario("a file past a limit is told the page's own limit", "#network", async (user, page) => {
  for (const [name, content, limit] of [
    ["big.txt", "a".repeat(11 * 2 ** 20 + 1), "files of up to 11 MiB"],
    ["packed.txt.gz", gzipSync("a b\n".repeat(2 ** 23 + 1)), "up to 32 MiB once unpacked"],
    ["many.col", "p edge 5 400001\n", "up to 100,000 vertices and 200,000 edges"],
  ]) {
    await choose(page, "Open a file…", name, content);
    await user.sees("#toast .error", `${name}: the page takes ${limit}; the command line takes more`);
  }
});
