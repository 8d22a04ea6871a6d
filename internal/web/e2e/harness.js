// PITWALL names the binary, and CHROMIUM the browser. With SCREENSHOTS set to a folder, each page is saved there, wide and narrow.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { chromium } from "playwright-core";

export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };

export const launch = () => chromium.launch({ executablePath: process.env.CHROMIUM });

/** Starts pitwall serve in a folder. */
export async function serve(folder, addr = "127.0.0.1:0", ...flags) {
  const server = spawn(process.env.PITWALL, ["serve", "--addr", addr, "--json", ...flags], { cwd: folder });
  const { url } = JSON.parse((await once(server.stdout, "data"))[0]);
  return { url, stop: () => (server.kill("SIGKILL"), once(server, "exit")) };
}

/** Serves the static build in the folder SITE as a plain host would, under a sub-path. */
export async function hostSite() {
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
  const host = createServer((request, response) => {
    const path = new URL(request.url, "http://host").pathname;
    const file = path.endsWith("/") ? "index.html" : basename(path);
    readFile(join(process.env.SITE, file)).then((data) => response.setHeader("Content-Type", types[extname(file)] ?? "application/octet-stream").end(data), () => response.writeHead(404).end());
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  return { host, url: `http://127.0.0.1:${host.address().port}/games/pitwall/` };
}

/** Opens a page that must throw nothing, and ask nothing of another host. */
export async function openPage(t, browser, url, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 860 }, reducedMotion: "reduce", ...options });
  const page = await context.newPage();
  page.setDefaultTimeout(90_000);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("request", (request) => request.url().includes(new URL(url).origin) || errors.push(request.url()));
  t.after(async () => (await context.close(), assert.deepEqual(errors, [])));
  await page.goto(url);
  return page;
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const revision = (page) => page.locator(".decision").getAttribute("data-revision");

export async function look(page, name) {
  const size = page.viewportSize();
  for (const [width, height] of [[1280, 860], [390, 720]]) {
    await page.setViewportSize({ width, height });
    await page.evaluate(() => scrollTo(0, 0));
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${name} is wider than ${width}`);
    if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${width}.png`) });
  }
  await page.setViewportSize(size);
}

/** Does something that the server answers, and waits for the page to show the answer. */
export async function moved(page, act = () => page.locator("[data-key=go]").click()) {
  const was = await revision(page);
  await act();
  await page.locator(`.decision:not([data-revision="${was}"], [aria-busy])`).waitFor({ state: "attached" });
}

export async function askCoach(page) {
  await button(page, "Coach").click();
  await page.locator(".tips button").first().click();
}

/** Picks the last of whatever is on offer until there is something to confirm. */
export async function pickAnything(page) {
  await page.locator("[data-key=go]").waitFor();
  await page.evaluate(() => {
    while (document.querySelector("[data-key=go]").disabled) [...document.querySelectorAll(".decision button[aria-pressed=false]:enabled")].at(-1).click();
  });
}

/** Plays on, by any choice or as a function of the turn's number picks. */
export async function raceToTheEnd(page, pick = () => pickAnything(page)) {
  await page.locator(".decision h2").first().waitFor();
  for (let turn = 0; !(await page.locator(".result").count()); turn++) {
    await pick(turn);
    await moved(page, () => page.locator("[data-key=go]").dispatchEvent("click"));
  }
  assert.match(await page.locator(".result h2").first().textContent(), /You (win|finish)| wins/);
}
