// The static build's stand-in for the network: a worker that runs the server. Its side is offline/worker.js.

/** @type {Worker | null} */
let worker = null;
let lastId = 0;
let hasAskedToPersist = false;
/** @type {Map<number, { resolve: (answer: import("./api.js").Answer) => void, reject: (error: Error) => void }>} */
const waiting = new Map();

/** Tells of "progress" events, whose detail is the share of a download that has come. */
export const downloads = new EventTarget();

/** After a failure the worker's memory may differ from what is stored, so the next request starts another. @param {string} cause */
function abandon(cause) {
  worker?.terminate();
  worker = null;
  for (const { reject } of waiting.values()) reject(new Error(cause));
  waiting.clear();
}

function start() {
  const started = new Worker("worker.js", { type: "module" });
  started.onerror = () => abandon("Pitwall cannot start in this browser. It needs one from 2024 or later, and the network for its first visit.");
  started.onmessage = ({ data: { id, failure, share, status, headers, body } }) => {
    if (failure) return abandon(failure);
    if (share !== undefined) return downloads.dispatchEvent(new CustomEvent("progress", { detail: share }));
    waiting.get(id)?.resolve({ status, headers: new Headers(headers), body: new Blob([body]) });
    waiting.delete(id);
  };
  return started;
}

/**
 * @param {string} route @param {string} method @param {Blob | string} [contents]
 * @returns {Promise<import("./api.js").Answer>}
 */
export async function askWorker(route, method, contents = "") {
  if (method !== "GET" && !hasAskedToPersist) {
    hasAskedToPersist = true;
    navigator.storage?.persist?.(); // or the browser may clear the races when it is short of room
  }
  const body = contents instanceof Blob ? new Uint8Array(await contents.arrayBuffer()) : new TextEncoder().encode(contents);
  return new Promise((resolve, reject) => {
    waiting.set(++lastId, { resolve, reject });
    (worker ??= start()).postMessage({ id: lastId, route, method, body }, [body.buffer]);
  });
}
