// The pages, against pitwall serve.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { PHONE, askCoach, button, launch, look, moved, openPage, pickAnything, raceToTheEnd, revision, serve } from "./harness.js";

const folder = mkdtempSync(join(tmpdir(), "pitwall-web-"));
const pitwall = (line) => execFileSync(process.env.PITWALL, line.split(" "), { cwd: folder, stdio: "pipe" });
let server, browser;

before(async () => ([server, browser] = await Promise.all([serve(folder), launch()])));

after(async () => {
  await Promise.all([browser.close(), server.stop()]);
  rmSync(folder, { recursive: true });
});

const open = (t, hash, options) => openPage(t, browser, server.url + hash, options);

async function raceWithTheCoach(page, name) {
  await raceToTheEnd(page, async (turn) => {
    await (turn % 7 === 3 ? pickAnything : askCoach)(page);
    if (turn === 4) await look(page, name);
  });
  await page.getByText("The error rate is").waitFor();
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
  await server.stop();
  server = await serve(folder, new URL(server.url).host);
  await page.reload();
  await page.locator(".decision").waitFor();
  assert.equal(await page.locator("main").textContent(), shown);

  const other = await open(t, new URL(page.url()).hash);
  await other.route("**/news?*", (route) => route.abort());
  await pickAnything(other);
  await pickAnything(page);
  await moved(page);
  await other.route("**/moves", async (route) => (await other.unroute("**/news?*"), route.continue()));
  await moved(other);
  assert.match(await other.locator("#alert").textContent(), /another tab/);
  await pickAnything(page);
  await moved(other, () => moved(page)); // a second phone follows by itself
  assert.equal(await revision(other), "4");
  await other.close();

  await raceWithTheCoach(page, "heat");
  await page.locator(".result").getByRole("link", { name: "Watch" }).click();
  await button(page, "Step").waitFor();
});

test("a race of Formula, on a phone, with an undo and the keyboard", async (t) => {
  const page = await open(t, "", PHONE);
  await button(page, "Formula").tap();
  await page.getByLabel("Laps").fill("1");
  await button(page, "Start the race").tap();
  await page.locator(".tabs [data-shortcut]").first().waitFor();
  const start = await page.locator(".standings").textContent();
  await page.keyboard.press("1");
  await moved(page, () => page.keyboard.press("Enter"));
  if (await button(page, "Undo").isEnabled()) { // unless the hand had no card to follow with
    await moved(page, () => page.keyboard.press("u"));
    assert.equal(await page.locator(".standings").textContent(), start);
  }
  await raceWithTheCoach(page, "formula");
});

test("a Garage draft on an uploaded circuit", async (t) => {
  const page = await open(t, "", { reducedMotion: "no-preference" });
  const upload = (text) => page.getByLabel("Circuit file").setInputFiles({ name: "mine.yaml", mimeType: "text/yaml", buffer: Buffer.from(text) });
  await page.getByLabel("Circuit", { exact: true }).selectOption("upload");
  await page.getByLabel("Draft the upgrades").check();
  await page.getByLabel("Weather", { exact: true }).check();
  const circuit = (at) => `id: <img src=x>\nname: <img src=x>\nspaces: 44\nlaps: 1\nheat: 6\nstress: 3\ncorners: [{at: 10, limit: 4}, {at: 20, limit: 6}, {at: ${at}, limit: 3}]`;
  await upload(circuit(99));
  await page.getByText(/^mine.yaml:7: .*space 99/).waitFor();
  await upload(circuit(34));
  await page.getByLabel("Circuit file").waitFor({ state: "hidden" });
  await button(page, "Start the race").click();
  for (let round = 0; round < 3; round++) {
    await page.getByText("Draft an upgrade.").waitFor();
    await pickAnything(page);
    if (round === 1) await look(page, "draft");
    await moved(page);
  }
  assert.equal((await page.locator(".log").textContent()).match(/Your car[^.]*?drafts/g).length, 3);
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
    async function enter(spaces) {
      await page.locator("[data-key=go]").waitFor();
      if (await button(page, "We have chosen").count()) await moved(page);
      await page.getByLabel(/^(Spaces|Rows) moved$/).selectOption({ label: String(spaces) });
      if (game === "Formula") {
        assert.ok(await button(page, "Enter").isDisabled(), "no speed is assumed");
        await page.getByLabel("Speed").selectOption(String(Math.min(spaces, 3)));
      }
      await moved(page);
    }
    await enter(8);
    await moved(page, () => button(page, "Undo").click());
    assert.doesNotMatch(await page.locator(".log").textContent(), /(Ann<\/b>|Player 2) (moves|ends)/);
    await look(page, `table-${game}-undone`);
    await enter(4);
    await enter(5);
    if (await button(page, "We have chosen").count()) await moved(page);
    assert.match(await page.locator(".map h1").textContent(), /round 2/);
    assert.match(await page.locator(".log").textContent(), /Champion #3 (plays|drives|sets)/);
    assert.match(await page.locator(".standings").textContent(), /<b>Ann<\/b>/);
    await look(page, `table-${game}`);
  });
}

test("a move whose answer is lost is played once, and not called unplayed", async (t) => {
  const page = await open(t, "");
  await button(page, "Start the race").click();
  await pickAnything(page);
  await page.route("**/moves", async (route) => (await route.fetch(), route.abort()), { times: 1 });
  await moved(page);
  assert.equal(await revision(page), "2");
  assert.ok(await page.locator("#alert").isHidden());
});

test("a phone on the network goes on after a restart, with the token that it has", async (t) => {
  let shared = await serve(folder, "0.0.0.0:0");
  t.after(() => shared.stop());
  const link = Object.assign(new URL(shared.url), { hostname: "127.0.0.1" });
  assert.ok(link.searchParams.get("token"));
  const page = await openPage(t, browser, link.href, PHONE);
  await button(page, "Start the race").tap();
  await pickAnything(page);
  await shared.stop();
  shared = await serve(folder, `0.0.0.0:${link.port}`);
  await moved(page);
  assert.ok(await page.locator("#alert").isHidden());
});

test("nine cars, with two people who pass one screen", async (t) => {
  const page = await open(t, "", PHONE);
  await page.getByLabel("Circuit", { exact: true }).selectOption("japan");
  await page.getByLabel("Seat 2", { exact: true }).selectOption("human");
  for (const seat of [7, 8, 9]) await page.getByLabel(`Seat ${seat}`, { exact: true }).selectOption("legend");
  await page.getByLabel("Seat 3", { exact: true }).selectOption("automa:3");
  await page.getByLabel("Colour for seat 1").selectOption("pink");
  await button(page, "Start the race").tap();
  for (let person = 0; person < 2; person++) {
    await page.getByText("Pass the screen to").waitFor();
    assert.equal(await page.locator(".card").count(), 0);
    await page.locator("[data-key=reveal]").click(); // two taps this close together would be a double tap, which does not count
    await pickAnything(page);
    if (person === 0) await look(page, "nine");
    await moved(page);
  }
  assert.equal(await page.locator(".standings li").count(), 9);
  assert.equal(await page.locator(".standings .colour-pink").textContent(), "1");
});

test("a season at a table takes a result from elsewhere, and the weather that was drawn", async (t) => {
  const page = await open(t, "#/table", PHONE);
  await page.getByLabel("Play").selectOption("season");
  await button(page, "Start the season").tap();
  await page.getByText("without the app").tap();
  for (const [i, name] of ["Player 2", "Champion #3", "Player 1"].entries()) await page.getByLabel(`${name}: place`).selectOption(String(i + 1));
  await page.getByLabel("Player 1: upgrade drafted").selectOption({ index: 1 });
  await button(page, "Enter the result").tap();
  await page.getByText("Race 2 of 3").waitFor();
  assert.match(await page.locator(".totals tr").nth(1).textContent(), /Player 2.*1st\+9/);
  await page.getByLabel("We draw the weather").check();
  await page.getByLabel("Weather tile").selectOption("fog");
  for (const [i, token] of (await page.getByLabel(/^Token at/).all()).entries()) await token.selectOption({ index: i + 1 });
  await look(page, "season-table");
  await button(page, "Start the race").tap();
  await page.getByText("Draft an upgrade.").waitFor();
  await look(page, "table-draft");
});

for (const game of ["heat", "formula"]) {
  test(`a circuit for ${game} is drawn in the editor, saved and raced`, async (t) => {
    const page = await open(t, `#/editor?game=${game}`);
    const edit = (act) => Promise.all([page.waitForResponse("**/api/drafts/*"), act()]);
    const enter = (label, text) => edit(async () => (await page.getByLabel(label, { exact: true }).fill(text), page.keyboard.press("Enter")));
    await enter("Name", "Lakeside");
    await enter(game === "heat" ? "Laps" : "Faults hold from row", "999");
    await page.locator(".fault").waitFor();
    assert.ok(await button(page, "Race it").isDisabled());
    await button(page, "Undo").click();
    const road = await page.locator(".landing").first().boundingBox();
    await page.mouse.move(road.x + 5, road.y + 5);
    await page.mouse.down();
    await page.mouse.move(road.x + 35, road.y - 25, { steps: 3 });
    await edit(() => page.mouse.up());
    for (let space = 0; space < 4; space++) await edit(() => button(page, "Next").click());
    await edit(() => button(page, game === "heat" ? "Add a space here" : "Repeat this row").click());
    await page.reload();
    await look(page, `editor-${game}`);
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save as YAML").click()]);
    await download.saveAs(join(folder, "drawn.yaml"));
    assert.match(String(pitwall("check drawn.yaml")), /no fault found/);
    assert.match(readFileSync(join(folder, "drawn.yaml"), "utf8"), /name: Lakeside/);
    await button(page, "Race it").click();
    await page.getByText(/on Lakeside · round/).waitFor();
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
