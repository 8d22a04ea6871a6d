// PITWALL names the binary, and CHROMIUM the browser. With SCREENSHOTS set to a folder, each page is saved there, wide and narrow.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

const folder = mkdtempSync(join(tmpdir(), "pitwall-web-"));
const pitwall = (line) => execFileSync(process.env.PITWALL, line.split(" "), { cwd: folder, stdio: "pipe" });
let server, url, browser;

async function serve(addr = "127.0.0.1:0") {
  server = spawn(process.env.PITWALL, ["serve", "--addr", addr, "--json"], { cwd: folder });
  ({ url } = JSON.parse((await once(server.stdout, "data"))[0]));
}

before(async () => {
  await serve();
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
});

after(async () => {
  await browser.close();
  server.kill();
  rmSync(folder, { recursive: true });
});

async function open(t, hash, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 860 }, reducedMotion: "reduce", ...options });
  page.setDefaultTimeout(12_000);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("request", (request) => request.url().startsWith(url) || errors.push(request.url()));
  t.after(async () => (await page.close(), assert.deepEqual(errors, [])));
  await page.goto(url + hash);
  return page;
}

const button = (page, name) => page.getByRole("button", { name, exact: true });
const revision = (page) => page.locator(".decision").getAttribute("data-revision");

async function look(page, name) {
  const size = page.viewportSize();
  for (const width of [1280, 390]) {
    await page.setViewportSize({ width, height: 860 });
    await page.evaluate(() => scrollTo(0, 0));
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${name} is wider than ${width}`);
    if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${width}.png`) });
  }
  await page.setViewportSize(size);
}

/** Does something that the server answers, and waits for the page to show the answer. */
async function moved(page, act = () => page.locator("[data-key=go]").click()) {
  const was = await revision(page);
  await act();
  await page.locator(`.decision:not([data-revision="${was}"], [aria-busy])`).waitFor({ state: "attached" });
}

async function askCoach(page) {
  await button(page, "Coach").click();
  await page.locator(".tips button").first().click();
}

/** Clicks the first of whatever is on offer until there is something to confirm. */
async function pickAnything(page) {
  while (await page.locator("[data-key=go]").isDisabled()) await page.locator(".decision button[aria-pressed=false]:enabled").last().click();
}

async function raceToTheEnd(page, name) {
  for (let turn = 0; !(await page.locator(".result").count()); turn++) {
    await (turn % 7 === 3 ? pickAnything : askCoach)(page);
    if (turn === 9) await look(page, name);
    await moved(page);
  }
  assert.match(await page.locator(".result h2").first().textContent(), /You (win|finish)/);
  await page.getByText("The coach is going over").waitFor({ state: "detached" });
  await look(page, `${name}-result`);
}

test("a race of Heat, by clicks, through a reload and a restart", async (t) => {
  const page = await open(t, "");
  await page.getByLabel("Laps").fill("1");
  await look(page, "setup");
  await button(page, "Start the race").click();
  await pickAnything(page);
  assert.ok(await page.locator(".landing").count(), "the landing shows before the move");
  await moved(page, () => page.locator("[data-key=go]").dblclick());
  assert.equal(await revision(page), "2");

  const shown = await page.locator("main").textContent();
  server.kill("SIGKILL");
  await once(server, "exit");
  await serve(new URL(url).host);
  await page.reload();
  await page.locator(".decision").waitFor();
  assert.equal(await page.locator("main").textContent(), shown);

  const stale = await open(t, new URL(page.url()).hash);
  await pickAnything(stale);
  await pickAnything(page);
  await moved(page);
  await moved(stale);
  assert.match(await stale.locator("#alert").textContent(), /another tab/);
  assert.equal(await revision(stale), "3");

  await raceToTheEnd(page, "heat");
  await page.locator(".result").getByRole("link", { name: "Watch" }).click();
  await button(page, "Step").waitFor();
});

test("a race of Formula, on a phone, with an undo and the keyboard", async (t) => {
  const page = await open(t, "", { viewport: { width: 390, height: 860 }, hasTouch: true });
  await button(page, "Formula").tap();
  await page.getByLabel("Laps").fill("1");
  await button(page, "Start the race").tap();
  await page.locator(".tabs [data-digit]").first().waitFor();
  const start = await page.locator(".standings").textContent();
  await page.keyboard.press("1");
  await moved(page, () => page.keyboard.press("Enter"));
  if (await button(page, "Undo").isEnabled()) { // unless the hand had no card to follow with
    await moved(page, () => page.keyboard.press("u"));
    assert.equal(await page.locator(".standings").textContent(), start);
  }
  await raceToTheEnd(page, "formula");
});

test("a Garage draft on an uploaded circuit", async (t) => {
  const page = await open(t, "", { reducedMotion: "no-preference" });
  const upload = async (text) => {
    await page.getByLabel("Circuit file").setInputFiles({ name: "mine.yaml", mimeType: "text/yaml", buffer: Buffer.from(text) });
    await button(page, "Start the race").click();
  };
  await page.getByLabel("Circuit", { exact: true }).selectOption("upload");
  await page.getByLabel("Draft the upgrades").check();
  await page.getByLabel("Weather").check();
  const circuit = (at) => `id: <img src=x>\nname: <img src=x>\nspaces: 44\nlaps: 1\nheat: 6\nstress: 3\ncorners: [{at: 10, limit: 4}, {at: 20, limit: 6}, {at: ${at}, limit: 3}]`;
  await upload(circuit(99));
  await page.getByText(/^mine.yaml:7: .*space 99/).waitFor();
  await upload(circuit(34));
  for (let round = 0; round < 3; round++) {
    await page.getByText("Draft an upgrade.").waitFor();
    await pickAnything(page);
    if (round === 1) await look(page, "draft");
    await moved(page);
  }
  assert.equal((await page.locator(".log").textContent()).match(/You[^.]*?drafts/g).length, 3);
  assert.match(await page.locator(".map h1").textContent(), /<img src=x>/);
  assert.equal(await page.locator("main img").count(), 0);
  await askCoach(page);
  await look(page, "garage");
});

for (const game of ["Heat", "Formula"]) {
  test(`a round of ${game} at a table, with a wrong entry undone`, async (t) => {
    const page = await open(t, "#/table");
    await button(page, game).click();
    await page.getByLabel("Name for seat 1").fill("<b>Ann</b>");
    await button(page, "Start the race").click();
    const enter = async (spaces) => {
      await page.getByLabel(/^(Spaces|Rows) moved$/).selectOption({ label: String(spaces) });
      await moved(page);
    };
    await button(page, "Enter").waitFor();
    const start = await page.locator("main").textContent();
    await enter(8);
    await moved(page, () => button(page, "Undo").click());
    assert.equal(await page.locator("main").textContent(), start);
    await enter(2);
    await enter(3);
    assert.match(await page.locator(".map h1").textContent(), /round 2/);
    assert.match(await page.locator(".log").textContent(), /Champion (plays|drives|sets)/);
    assert.match(await page.locator(".standings").textContent(), /<b>Ann<\/b>/);
    await look(page, `table-${game}`);
  });
}

test("a replay is stepped, scrubbed and played", async (t) => {
  pitwall("race --drivers champion,racer,legend --circuit italy --replay italy.jsonl");
  const page = await open(t, "#/watch");
  await page.getByRole("link", { name: "italy.jsonl" }).click();
  const slider = page.getByLabel("Turn");
  const first = Number(await slider.inputValue());
  await button(page, "Step").click();
  assert.equal(Number(await slider.inputValue()), first + 1);
  await slider.fill("30");
  await look(page, "watch");
  await slider.fill(String((await slider.getAttribute("max")) - 2));
  await button(page, "Play").click();
  await page.getByText("Finished 3rd").waitFor();

  await page.getByRole("link", { name: "Watch" }).click();
  await page.getByLabel("Open a replay file").setInputFiles(join(folder, "italy.jsonl"));
  await button(page, "Step").waitFor();
});

test("the curves of a run follow its training", async (t) => {
  writeFileSync(join(folder, "quick.yaml"), "steps: 200000\nscore: {every: 0.3s, races: 24, final_races: 0}\n");
  pitwall("train --config quick.yaml --out runs/quick");
  const page = await open(t, "#/training");
  await page.getByText("Value loss").waitFor();
  const drawn = await page.locator("main").innerHTML();
  pitwall("train --resume --out runs/quick --steps 500000");
  await page.waitForFunction((was) => document.querySelector("main").innerHTML !== was, drawn);
  await look(page, "training");
});
