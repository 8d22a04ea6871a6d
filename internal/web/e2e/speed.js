// Times the static build in the folder SITE, with five champions: node e2e/speed.js
// A browser cannot slow a worker down, so multiply by four for a slow phone.
import { askCoach, button, hostSite, launch, moved, pickAnything } from "./harness.js";

const [browser, { host, url }] = await Promise.all([launch(), hostSite()]);
const page = await browser.newPage({ reducedMotion: "reduce" });
page.setDefaultTimeout(300_000);

async function timed(job) {
  const began = performance.now();
  await job();
  return Math.round(performance.now() - began);
}

/** Runs in the page, where the driver's own delays do not count. */
function answerTime() {
  const [panel, began] = [document.querySelector(".decision"), performance.now()];
  document.querySelector("[data-key=go]").click();
  return new Promise((done) => new MutationObserver(() => done(Math.round(performance.now() - began))).observe(panel, { attributeFilter: ["data-revision"] }));
}

for (const game of ["Heat", "Formula"]) {
  await page.goto(url);
  await button(page, game).click();
  for (let seat = 2; seat <= 6; seat++) await page.getByLabel(`Seat ${seat}`, { exact: true }).selectOption("champion");
  await button(page, "Start the race").click();
  await pickAnything(page);
  await page.evaluate(() => navigator.serviceWorker.ready);
  const start = await timed(async () => (await page.reload(), await pickAnything(page), moved(page)));
  const [coach, answers] = [await timed(() => askCoach(page)), []];
  while (!(await page.locator(".result").count())) {
    await pickAnything(page);
    answers.push(await page.evaluate(answerTime));
  }
  const review = await timed(() => page.getByText("The error rate is").waitFor());
  answers.sort((a, b) => a - b);
  console.log(`${game}, in ms: a cached start and a move ${start}; an answer ${answers[answers.length >> 1]}, at worst ${answers.at(-1)}; the coach ${coach}; the review ${review}`);
}
await browser.close();
host.close();
