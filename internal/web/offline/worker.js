// Runs the Go server of ../wasm for the pages' local.js. The site's builder puts all these files in one folder.
import "./wasm_exec.js";
import { Folder } from "./folder.js";
import { Store } from "./store.js";

/** @typedef {{ id: number, route: string, method: string, body: Uint8Array }} Question */
/** @typedef {{ status: number, headers: Record<string, string>, body: Uint8Array }} Reply */
/** @typedef {(question: Question, done: (reply: Reply) => void) => void} Serve */

const globals = /** @type {any} */ (globalThis);
const folder = new Folder();

/** The page then ends this worker, and starts another for its next request. @param {string} what */
const giveUp = (what) => (/** @type {any} */ cause) => {
  postMessage({ failure: `${what}: ${cause?.name === "QuotaExceededError" ? "this device has no room left" : (cause?.message || cause)}. No earlier move is lost.` });
  return /** @type {Promise<never>} */ (new Promise(() => {}));
};

/**
 * Fetches one of the large files, which are gzipped whatever the host does. One that a host has unzipped is taken as it comes.
 * @param {Part} part
 * @returns {Promise<ReadableStream>}
 */
async function unzipped({ file, size }) {
  const stored = await globalThis.caches?.match(file).catch(() => undefined);
  const response = stored ?? (await fetch(file));
  if (!response.ok || !response.body) throw new Error(`${file} is missing from the site, so reload the page`);
  const began = performance.now();
  let received = 0;
  const counted = new TransformStream({
    transform(chunk, out) {
      received += chunk.length;
      if (!stored && performance.now() > began + 300) postMessage({ share: Math.min(0.99, received / size) });
      out.enqueue(chunk);
    },
  });
  const whole = await new Response(response.body.pipeThrough(counted)).blob().finally(() => postMessage({ share: 1 }));
  const [first, second] = new Uint8Array(await whole.slice(0, 2).arrayBuffer());
  return first === 0x1f && second === 0x8b ? whole.stream().pipeThrough(new DecompressionStream("gzip")) : whole.stream();
}

async function openStore() {
  const store = await Store.open(`pitwall ${new URL(".", location.href).pathname}`, folder);
  await store.refresh();
  return store;
}

async function start() {
  /** @type {Record<string, Part>} */
  const parts = await (await fetch("parts.json", { cache: "no-cache" })).json();
  const go = new globals.Go();
  /** @param {Part} part */
  const bytesOf = async (part) => new Uint8Array(await new Response(await unzipped(part)).arrayBuffer());
  Object.assign(globals.fs, folder.asNodeFs((path) => parts[path] && bytesOf(parts[path]).catch(giveUp("A champion could not be fetched"))));
  globals.process.cwd = () => "/";
  const [store, { instance }] = await Promise.all([
    openStore().catch(giveUp("This browser does not let Pitwall store races")),
    WebAssembly.instantiateStreaming(unzipped(parts["/pitwall.wasm"]).then((code) => new Response(code, { headers: { "Content-Type": "application/wasm" } })), go.importObject),
  ]);
  /** @type {Serve} */
  const serve = await new Promise((resolve) => {
    globals.onServing = resolve;
    go.run(instance).then(() => Promise.reject(new Error("its engine stopped"))).catch(giveUp("Pitwall failed"));
  });
  return { store, serve };
}

const started = start().catch(giveUp("Pitwall could not start"));
let running = 0;
/** @type {Promise<unknown>} */
let storing = Promise.resolve();
/** Runs the store's jobs one at a time. @param {() => Promise<unknown>} job */
const inTurn = (job) => (storing = storing.then(job));

// As on a server, a request may run while another waits, and a change is stored before it is answered.
onmessage = async (/** @type {MessageEvent<Question>} */ { data }) => {
  const { store, serve } = await started;
  if (running++ === 0) inTurn(() => store.refresh().catch(giveUp("The stored races could not be read")));
  await storing;
  /** @type {Reply} */
  const reply = await new Promise((done) => serve(data, done)).catch(giveUp("Pitwall failed"));
  await inTurn(() => store.commit().catch(giveUp("That was not saved")));
  running--;
  postMessage({ id: data.id, ...reply }, { transfer: [reply.body.buffer] });
};
