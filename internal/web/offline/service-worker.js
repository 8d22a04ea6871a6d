// Stores one whole version of the site, and answers from it. The site's builder puts SITE before this text.

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Several sites can share an origin, each under its own path. */
const prefix = `pitwall ${scope.registration.scope} `;
const current = prefix + SITE.version;

async function storeAll() {
  const cache = await caches.open(current);
  /** @param {string} file @param {Response} response */
  const put = (file, response) => (response.ok ? cache.put(file, response) : Promise.reject(new Error(`${file}: status ${response.status}`)));
  await Promise.all([
    // The query gets past any copy of an older version on the way.
    ...SITE.pages.map(async (file) => put(file, await fetch(`${file}?${SITE.version}`, { cache: "no-cache" }))),
    // These are named by their contents, so an update fetches only those that have changed.
    ...SITE.parts.map(async (file) => put(file, (await caches.match(file)) ?? (await fetch(file, { cache: "force-cache" })))),
  ]);
}

async function takeOver() {
  for (const name of await caches.keys()) if (name.startsWith(prefix) && name !== current) await caches.delete(name);
  await scope.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const url = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  return (await caches.match(url, { cacheName: current, ignoreVary: true })) ?? fetch(request);
}

scope.addEventListener("install", (event) => event.waitUntil(storeAll()));
scope.addEventListener("activate", (event) => event.waitUntil(takeOver()));
scope.addEventListener("message", () => scope.skipWaiting());
scope.addEventListener("fetch", (event) => event.request.method === "GET" && event.respondWith(answer(event.request)));
