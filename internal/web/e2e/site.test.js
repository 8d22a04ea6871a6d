// The static build, from a plain host under a sub-path. SITE names its folder.
import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { PHONE, askCoach, button, hostSite, launch, look, moved, openPage, pickAnything, raceToTheEnd, serve } from "./harness.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** Visits the site once, and then takes its host away. */
async function offline(t) {
  const { url, host } = await hostSite();
  const page = await openPage(t, browser, url, PHONE);
  await button(page, "Start the race").waitFor();
  await page.evaluate(() => navigator.serviceWorker.ready);
  host.closeAllConnections();
  await once(host.close(), "close");
  await page.reload();
  return page;
}

/** The order goes straight to the API, since the form has no seed. */
async function seededRace(page, game) {
  const seats = ["human", "champion", "racer", "cautious"].map((driver) => ({ driver }));
  await page.evaluate(async (order) => {
    const { api } = await import("./api.js");
    location.hash = `/race?id=${(await api("races", order)).id}`;
  }, { game, laps: 1, seed: 7, seats });
  await raceToTheEnd(page, async (turn) => {
    if (turn === 5) await page.reload();
    await pickAnything(page);
  });
  return page.locator(".standings").textContent();
}

test("offline, with a reload in the middle, a race goes as on the server", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "pitwall-site-"));
  const server = await serve(folder);
  t.after(async () => (await server.stop(), rmSync(folder, { recursive: true })));
  const [local, served] = [await offline(t), await openPage(t, browser, server.url)];
  for (const game of ["heat", "formula"]) {
    const [here, there] = await Promise.all([local, served].map(async (page) => (await page.getByRole("link", { name: "Race", exact: true }).click(), seededRace(page, game))));
    assert.match(here, /Finished 4th/);
    assert.equal(here, there);
  }

  await local.getByRole("link", { name: "Files" }).tap();
  const [download] = await Promise.all([local.waitForEvent("download"), button(local, "Export everything").tap()]);
  await served.getByRole("link", { name: "Files" }).click();
  await served.getByLabel("Import a backup").setInputFiles({ name: "backup.zip", mimeType: "application/zip", buffer: readFileSync(await download.path()) });
  await served.getByText(/brought up to date: [2-4]\./).waitFor();
});

test("offline, a whole season is played, and a circuit is drawn", async (t) => {
  const page = await offline(t);
  await page.getByLabel("Play").selectOption("season");
  await page.getByLabel("Laps").fill("1");
  await button(page, "Start the season").tap();
  for (let race = 1; race <= 3; race++) {
    await page.getByText(`Race ${race} of 3`).waitFor();
    if (race === 2) await page.reload();
    await button(page, "Start the race").tap();
    await page.getByText("Draft an upgrade.").waitFor();
    await askCoach(page);
    await moved(page);
    await raceToTheEnd(page);
    await page.getByRole("link", { name: "The standings" }).tap();
  }
  await page.locator(".champion").waitFor();
  await look(page, "season");

  await page.getByRole("link", { name: "Editor" }).tap();
  await page.getByLabel("Flooded").check();
  await button(page, "Race it").tap();
  await pickAnything(page);
});
