// What the static build does beside its pages: it stores itself for use offline, takes updates, and offers to be installed.
import { fill, h } from "./dom.js";
import { downloads } from "./local.js";

const offline = h("p", { class: "offline" });
const install = h("button", { hidden: true }, "Install on this device");

/** @param {...Child} contents Or none, to take the notice away. */
function notify(...contents) {
  const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));
  fill(notice, contents);
  notice.hidden = contents.length === 0;
}

/** An update waits for the user, so that no page changes under a move. @param {ServiceWorkerRegistration} registration */
function offerUpdate(registration) {
  if (!registration.waiting || !registration.active) return;
  notify("A new version is ready. Your races stay.", h("button", { onclick: () => registration.waiting?.postMessage("take over") }, "Update"));
}

async function storeForOffline() {
  const workers = navigator.serviceWorker;
  if (!workers) return fill(offline, "This address cannot be used offline: that needs https, and a window that is not private.");
  fill(offline, "Pitwall is being stored for use offline…");
  let isControlled = workers.controller !== null;
  workers.addEventListener("controllerchange", () => (isControlled ? location.reload() : (isControlled = true)));
  workers.ready.then(() => fill(offline, "Pitwall is stored on this device, and works offline."));
  const failed = () => fill(offline, "Pitwall could not be stored for use offline. It tries again at the next visit.");
  const registration = await workers.register("service-worker.js").catch(() => null);
  if (!registration) return workers.controller || failed();
  const follow = (worker = registration.installing) =>
    worker?.addEventListener("statechange", () => (worker.state === "redundant" && !registration.active ? failed() : offerUpdate(registration)));
  registration.addEventListener("updatefound", () => follow());
  follow();
  offerUpdate(registration);
  // An installed app may stay open for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
}

/** @param {Promise<unknown>} firstPage The rest is fetched once it shows, so as not to slow it. */
export function startSite(firstPage) {
  const bar = h("progress", { "aria-label": "The download" });
  downloads.addEventListener("progress", (event) => {
    bar.value = /** @type {CustomEvent<number>} */ (event).detail;
    if (bar.value < 1 && !bar.isConnected) notify("Fetching Pitwall, this once…", bar);
    else if (bar.value >= 1 && bar.isConnected) notify();
  });
  addEventListener("beforeinstallprompt", (event) => {
    install.hidden = false;
    install.onclick = () => /** @type {Event & { prompt(): Promise<unknown> }} */ (event).prompt().finally(() => (install.hidden = true));
  });
  firstPage.then(storeForOffline);
}

export function installPanel() {
  return h("section", { class: "panel stack" }, h("h2", {}, "On this device"), offline, install,
    !matchMedia("(display-mode: standalone)").matches && h("small", {},
      "Add Pitwall to the home screen from the browser's menu, or from Share on an iPhone. Do so before a long season: Safari clears a site that is not opened for a week. ",
      "There the installed app has races of its own, so export yours and import them."),
    h("small", {}, "Pitwall is unofficial, and sends nothing anywhere. ", h("a", { href: "licences.txt" }, "Licences")));
}
