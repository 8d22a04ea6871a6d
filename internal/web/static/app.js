import { inBrowser } from "./api.js";
import { fill, warn } from "./dom.js";
import { editorPage } from "./editor.js";
import { filesPage } from "./files.js";
import { startSite } from "./install.js";
import { racePage } from "./race.js";
import { seasonPage } from "./season.js";
import { setupPage } from "./setup.js";
import { trainingPage } from "./training.js";
import { watchPage } from "./watch.js";

/** Each page is told when it is left, by a signal. @type {Record<string, (query: URLSearchParams, left: AbortSignal) => Promise<Element>>} */
const pages = {
  "": () => setupPage(false),
  table: () => setupPage(true),
  race: racePage,
  season: seasonPage,
  watch: watchPage,
  editor: editorPage,
  files: filesPage,
  ...(!inBrowser && { training: trainingPage }),
};

let leaving = new AbortController();

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const left = leaving.signal;
  const [name, query] = location.hash.slice(2).split("?");
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.getAttribute("href") === `#/${name}` ? "page" : null;
  warn();
  fill(main);
  try {
    const page = await pages[Object.hasOwn(pages, name) ? name : ""](new URLSearchParams(query), left);
    if (!left.aborted) fill(main, page);
  } catch (error) {
    if (!left.aborted) warn(error);
  }
}

history.replaceState(null, "", location.pathname + location.hash); // a cookie has the token by now
for (const link of document.querySelectorAll("nav a")) if (!Object.hasOwn(pages, link.getAttribute("href")?.slice(2) ?? "")) link.remove();
addEventListener("hashchange", route);
const firstPage = route();
if (inBrowser) startSite(firstPage);
