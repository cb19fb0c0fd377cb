import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { cells, choose, saved } from "./downloads.js";
import { BACKBONE, command, PHONE, scenarios } from "./support.js";

const scenario = scenarios();
const RING = "source,target\na,b\nb,c\nc,d\nd,a\n";
const path = (length) => `source,target\n${Array.from({ length }, (_, at) => `n${at},n${at + 1}\n`).join("")}`;

async function open(user, name, text) {
  await user.drop(name, text);
  await user.sees("#panel h2", name);
  await user.sees("#report", "The network has");
}
const openBackbone = (user) => open(user, "backbone.graphml", readFileSync(BACKBONE, "utf8"));
const planned = async (page) => (await cells(page, "#list-plan")).map((row) => row.slice(0, 2));

async function type(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

scenario("the report speaks of sites and links, and its lists are the command's", "#network", async (user, page) => {
  await openBackbone(user);
  await user.sees("#report", "47 can be kept connected only if a link is hardened before the first cut");
  assert.doesNotMatch(await page.innerText("#panel"), /Short|\bCut\b|\d first/);
  assert.deepEqual(await cells(page, "#list-bridges"), [["Dublin", "London", "e1"]]);
  const { regions, pairs } = command("network", BACKBONE);
  const rows = regions.flatMap((sites, place) => sites.map((site) => `${place + 1},${sites.length},${site}\n`));
  assert.equal((await saved(page, "Download CSV", "#list-regions")).text, `Region,Size,Sites\n${rows.join("")}`);
  const { text } = await saved(page, "Download every pair as CSV");
  assert.deepEqual([text.match(/,safe\n/g).length, text.match(/apart\n/g).length], [pairs.short, pairs.cut]);
});

scenario("two sites get their outcome and a plan, which is exported as shown", "#network", async (user, page) => {
  await openBackbone(user);
  const names = await page.locator("#vertex-names option").evaluateAll((all) => all.map(({ value }) => value));
  await user.vertex(names.indexOf("Dublin"));
  await user.sees("#caption", "Pick a second site");
  await user.vertex(names.indexOf("Rome"));
  await user.sees("#report", "Today Dublin and Rome can be cut apart");
  const plan = command("reinforce", BACKBONE, "--terminals", "Dublin", "Rome");
  assert.deepEqual(await planned(page), plan.add);
  await user.isAccessible();

  const table = await saved(page, "Download CSV", "#list-plan");
  const rows = plan.add.map((ends, place) => `${ends},${plan.costs[place]},yes\n`);
  assert.deepEqual([table.name, table.text], ["backbone-plan.csv", `From,To,Length (km),Parallel\n${rows.join("")}`]);
  const graph = await saved(page, "Reinforced graph");
  const { outcome, terminals } = command("solve", "shannon", graph.path);
  assert.deepEqual([graph.name, outcome, terminals], ["backbone-reinforced.gml", "short", ["Dublin", "Rome"]]);
  assert.equal(command("info", graph.path).edges, 26 + plan.add.length);
  assert.match((await saved(page, "SVG")).text, /3 links to add for Dublin and Rome/);

  await page.getByLabel("No parallel links").check();
  await user.sees("#report", "1,686 km");
  await user.reload();
  await user.sees("#report", "1,686 km");
  assert.deepEqual(
    await planned(page),
    command("reinforce", BACKBONE, "--terminals", "Dublin", "Rome", "--no-parallel").add,
  );
  assert.deepEqual(
    [await page.getByLabel("Second site").inputValue(), await user.count("#board .doubling")],
    ["Rome", 0],
  );
});

scenario(
  "a search that stops says so, and its plan is exported without another search",
  "#network",
  async (user, page) => {
    const nodes = Array.from(
      { length: 300 },
      (_, at) => `node [ id ${at} x ${(at * 7919) % 1009} y ${(at * at * 31) % 997} ]`,
    );
    const links = nodes.flatMap((_, at) =>
      (at % 2 ? [1] : [1, 37]).map((step) => `edge [ source ${at} target ${(at + step) % 300} ]`),
    );
    await open(user, "wide.gml", `graph [ ${nodes.join(" ")} ${links.join(" ")} ]`);
    await user.press("Two sites");
    await type(page, "First site", "1");
    await type(page, "Second site", "151");
    await user.sees("#report", "not proved shortest: the search stopped early");
    assert.equal(await user.count(".trust.heuristic"), 1);
    const count = await user.count("#board .added");
    const graph = await saved(page, "Reinforced graph");
    assert.deepEqual(
      [command("info", graph.path).edges, command("solve", "shannon", graph.path).outcome],
      [450 + count, "short"],
    );
    const first = await planned(page);
    const held = await user.hold(({ action }) => action?.seconds > 3);
    await user.press("Search longer");
    await held.arrived;
    assert.deepEqual([await planned(page), await user.count("#board .added")], [first, count]);
    await user.press("Stop");

    // A longer search is staged, so that its plan is known to differ from any that a brief one finds.
    await user.intercept(
      ({ action }) => action?.seconds > 3,
      async (route) => {
        const response = await route.fetch({
          postData: route
            .request()
            .postData()
            .replace(/"seconds":\d+/, '"seconds":1'),
        });
        await route.fulfill({
          json: { ...(await response.json()), cost: 0, longest: true, lines: ["The better plan."] },
        });
      },
    );
    await user.press("Search longer");
    await user.sees("#report", "The better plan.");
    const better = await planned(page);
    await user.press("Safe regions");
    await user.sees("#report", "The network has");
    await user.press("Two sites");
    await user.sees("#report", "The better plan.");
    await user.reload();
    await user.sees("#report", "The better plan.");
    assert.deepEqual(await planned(page), better);
  },
);

scenario("sites are typed, even where there is no picture", "#network", async (user, page) => {
  await open(user, "long.csv", path(10_001));
  await user.sees("#board", "too large to draw");
  await user.press("Download every pair as CSV");
  await user.sees("#toast .error", "up to 1,500 sites");
  await user.press("Two sites");
  await type(page, "First site", "N7");
  await type(page, "Second site", "nowhere");
  await user.sees("#panel", 'no vertex "nowhere"');
  await type(page, "Second site", "n7");
  await user.sees("#panel", "Choose two different sites");
  await type(page, "Second site", "n8");
  await user.sees("#report", "Today n7 and n8 can be kept connected only if");
  assert.deepEqual(await cells(page, "#list-links-to-harden"), [["n7", "n8", "e8"]]);
  assert.deepEqual(await cells(page, "#list-plan"), [["n7", "n8", "yes"]]);
});

scenario("candidates stay with their graph, and a bad file does not replace them", "#network", async (user, page) => {
  await open(user, "ring.csv", RING);
  await user.press("Reinforce");
  await choose(page, "Candidates file…", "offers.csv", "from,to,cost\na,c,5\nb,d,2.5\na,b,4\n");
  await user.sees("#report", "cost 6.5");
  await choose(page, "Candidates file…", "slip.csv", "a,c,1\na,z,2\n");
  await user.sees("#toast .error", "slip.csv, line 2");
  await user.reload();
  await user.sees("#candidates", "those listed in offers.csv");
  await user.sees("#report", "3 candidates");
  assert.deepEqual(await cells(page, "#list-plan"), [
    ["b", "d", "2.5", "no"],
    ["a", "b", "4", "yes"],
  ]);
  await page.getByLabel("No parallel links").check();
  await user.sees("#report", "cost 7.5");

  await choose(page, "Candidates file…", "few.csv", "a,c,1\n");
  await user.sees("#caption", "1 link to add, which is not enough");
  await user.press("Remove the file");
  await user.sees("#caption", "2 links to add");
  await choose(page, "Candidates file…", "few.csv", "a,c,1\n");
  await user.sees("#candidates", "few.csv");
  await user.press("Safe regions");
  await open(user, "other.csv", path(3));
  await user.press("Reinforce");
  await user.sees("#candidates", "Any two sites");
});

scenario("a link that is wanted twice is drawn twice, and marked", "#network", async (user, page) => {
  await open(user, "apart.gml", "graph [ node [ id 1 x 0 y 0 ] node [ id 2 x 90 y 40 ] ]");
  await user.press("Reinforce");
  await user.sees("#caption", "2 links to add");
  const lines = await page
    .locator("#board .added .line")
    .evaluateAll((all) => all.map((line) => line.getAttribute("d")));
  assert.deepEqual([new Set(lines).size, await user.count("#board .doubling")], [2, 1]);
  assert.deepEqual(
    (await cells(page, "#list-plan")).map((row) => row.at(-1)),
    ["no", "yes"],
  );
  await page.getByLabel("No parallel links").check();
  await user.sees("#candidates", "cannot be safe without parallel links");
});

scenario("while a plan is awaited or has failed, the old one cannot be exported", "#network", async (user, page) => {
  await open(user, "ring.csv", RING);
  await user.press("Reinforce");
  await user.sees("#caption", "2 links to add");
  const isReport = (request) => request.action?.do === "report";
  const held = await user.hold(isReport);
  await page.getByLabel("No parallel links").check();
  await held.arrived;
  assert.equal(await user.count("#board .added, #list-plan, #export-notes, .trust.proved"), 0);
  await held.release();
  await user.sees("#caption", "2 links to add");
  const mend = await user.fail(isReport);
  await page.getByLabel("No parallel links").uncheck();
  await page.waitForSelector(".trust.unknown");
  assert.equal(await user.count("#board .added, #list-plan, #export-notes"), 0);
  await mend();
  await user.press("Retry");
  await user.sees("#list-plan", "2 new links");
});

scenario("long lists are seen whole and downloaded, in Network and in Map", "#network", async (user, page) => {
  await open(user, "line.csv", path(130).replace("n0,", "=1+1,"));
  await user.press("Show all 130");
  assert.equal((await cells(page, "#list-bridges")).length, 130);
  const { text } = await saved(page, "Download CSV", "#list-bridges");
  assert.deepEqual([text.split("\n").length, text.split("\n")[1]], [132, "'=1+1,n1,e1"]);

  await user.tab("Map");
  await user.sees("#panel", "line.csv");
  await user.press("All layers");
  await page.focus("#board");
  for (const key of ["n", "Enter"]) await page.keyboard.press(key);
  await user.press("Show all 131");
  assert.deepEqual((await cells(page, "#list-shells")).at(-1), ["130", "1", "n130"]);
  assert.match((await saved(page, "Download CSV")).text, /\n130,1,n130\n$/);
  await user.press("Shell");
  await page.getByRole("slider").fill("120");
  await user.sees("#list-shells", "n120");
});

const OFFERS = "from,to,cost\na,c,5\nb,d,2.5\na,b,4\nc,d,1\n";
const typed = (page) => Promise.all(["First site", "Second site"].map((label) => page.getByLabel(label).inputValue()));

scenario(
  "two sites stay themselves through an edit and a swap, and mark no other export",
  "#network",
  async (user, page) => {
    await openBackbone(user);
    await user.press("Two sites");
    await type(page, "First site", "Vienna");
    await type(page, "Second site", "Rome");
    await user.sees("#report", "Today Vienna and Rome");
    await type(page, "First site", "Rome");
    await type(page, "Second site", "Vienna");
    await user.sees("#report", "Today Rome and Vienna");
    await user.tab("Edit");
    await user.press("Delete");
    await user.vertex(2);
    await user.sees("#caption", "15 vertices");
    await user.tab("Network");
    await user.sees("#report", "Today Rome and Vienna");
    await user.back();
    await user.back();
    await user.sees("#report", "Today Rome and Vienna");
    await user.press("Reinforce");
    await user.sees("#list-plan", "new links");
    assert.doesNotMatch((await saved(page, "Reinforced graph")).text, /terminal/);
    assert.ok(await page.getByRole("button", { name: "Open a file…" }).isVisible());
  },
);

const withCandidates = async (user, page) => {
  await open(user, "ring.csv", RING);
  await user.vertex(0);
  await user.vertex(2);
  await user.sees("#report", "Today a and c");
  await user.drop("offers.csv", OFFERS);
  await user.sees("#report", "4 candidates");
  const plan = await cells(page, "#list-plan");
  await user.drop("slip.csv", "a,c,1\na,z,2\n");
  await user.sees("#toast .error", "no list of candidates");
  await user.sees("#panel h2", "ring.csv");

  await page.getByText("How the file was read").click();
  await user.press("Read it another way…");
  await user.press("Open");
  await user.sees("#toast", "ring.csv: ");
  await user.sees("#report", "4 candidates");
  assert.deepEqual([await typed(page), await cells(page, "#list-plan")], [["a", "c"], plan]);

  await user.press("Copy link");
  await user.sees("#export-notes", "copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(command("info", link).edges, 4);
  const [whole, bare] = [await user.stranger(link), await user.stranger(page.url())];
  await whole.sees("#report", "4 candidates");
  assert.deepEqual(await cells(whole.page, "#list-plan"), plan);
  await bare.sees("#report", "a candidates file that it does not hold");

  await user.drop("line.csv", path(3));
  await user.press("Open it as the network");
  await user.sees("#panel h2", "line.csv");
};
scenario("candidates may be dropped, and outlast another reading and a link", "#network", withCandidates, {
  permissions: ["clipboard-read", "clipboard-write"],
});

scenario("a large board has few elements, and all of it can be picked", "", async (user, page) => {
  await user.start({ Board: "typed", Name: "grid:60x60", Opponent: "human" });
  const { x, y, width, height } = await page.locator("#board").boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
  await user.sees(".move", "1.e");
  await user.keys("h");
  await user.sees("#board .badge.suggested");
  await user.tab("Network");
  await user.settled();
  assert.ok((await user.count("#board *")) < 50);
  await page.mouse.click(x + width / 2, y + height / 2);
  await user.sees("#caption", "Pick a second site");
  await page.mouse.wheel(0, -900);
  await page.waitForFunction(() => document.querySelectorAll("#board .vertex.open").length > 50);
  assert.ok((await user.count("#board *")) < 10_000);
  assert.equal(await page.textContent("#board .picked title"), (await typed(page))[0]);
});

scenario("a centre is typed where there is no picture", "#network", async (user, page) => {
  await open(user, "long.csv", path(10_001));
  await user.tab("Map");
  await type(page, "Centre", "n500");
  await user.sees("#list-shells", "n497, n503");
  await user.reload();
  assert.equal(await page.getByLabel("Centre").inputValue(), "n500");
});

const onPhone = async (user, page) => {
  await open(user, "ring.csv", RING);
  await user.vertex(0);
  await user.sees("#caption", "Pick a second site");
  await user.vertex(2);
  await user.sees("#report", "Today a and c can be cut apart");
  const [line, panel] = await Promise.all(
    ["#report p", "#panel"].map((part) => page.locator(part).first().boundingBox()),
  );
  assert.ok(line.y >= panel.y && line.y + line.height <= panel.y + panel.height);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
};
scenario("on a phone the outcome of two taps is in view", "#network", onPhone, PHONE);

scenario("a core of sites gets the command's plan, and outlasts a reload", "#network/core", async (user, page) => {
  await user.drop("backbone.graphml", readFileSync(BACKBONE, "utf8"));
  await user.sees("#panel h2", "backbone.graphml");
  await page.getByRole("button", { name: "Core", exact: true }).click();
  for (const site of ["Dublin", "Oslo", "Rome", "Madrid"]) {
    await type(page, "Add a site to the core", site);
    await user.sees("#core .chips", site);
  }
  await user.press("Take back: Oslo");
  await user.reload();
  await user.sees("#report", "Today Dublin, Rome and Madrid can be cut apart");
  await user.sees("#report", "would split the core: London");
  assert.deepEqual(await planned(page), command("reinforce", BACKBONE, "--terminals", "Dublin,Rome,Madrid").add);
});

scenario("what if a site or a link is lost, or a link is built", "#network", async (user, page) => {
  await openBackbone(user);
  await page.getByRole("button", { name: "What if", exact: true }).click();
  const names = await page.locator("#vertex-names option").evaluateAll((all) => all.map(({ value }) => value));
  await user.settled();
  await user.vertex(names.indexOf("Paris"));
  await user.sees("#report", "What changes without Paris");
  await type(page, "A site", "Dublin");
  await type(page, "Another site", "Rome");
  await user.press("Add link");
  await type(page, "A site", "Oslo");
  await type(page, "Another site", "Stockholm");
  await user.press("Lose link");
  await user.reload();
  await user.sees("#report", "without Paris, Oslo – Stockholm (e10), and with Dublin – Rome");
  const flags = ["--without-site", "Paris", "--without-link", "Oslo,Stockholm", "--with-link", "Dublin,Rome"];
  assert.deepEqual((await cells(page, "#list-cut-sites")).flat(), command("network", BACKBONE, ...flags).cut_sites);
  await page.getByRole("button", { name: "Safe regions", exact: true }).click();
  await user.sees("#report", "The network has 16 sites and 26 links");
});

scenario("two sites offer the game in which sites fail", "#network", async (user, page) => {
  await openBackbone(user);
  await page.getByRole("button", { name: "Two sites", exact: true }).click();
  await type(page, "First site", "London");
  await type(page, "Second site", "Rome");
  await user.press("Play with failing sites");
  await user.sees("#panel", "from London to Rome");
  await user.vertex(await page.locator("#board .vertex.open").first().getAttribute("data-vertex"));
  await user.sees("#legend", "Short's");
});
