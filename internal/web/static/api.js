// Every request goes through here: to pitwall serve or, in the static build, to the same handlers in a worker.
import { askWorker } from "./local.js";

/** Whether this is the static build, which has no server. */
export const inBrowser = document.querySelector("meta[name=pitwall-site]") !== null;

/** The waits before a change whose answer did not come is sent again, in milliseconds. */
const RESEND_WAITS = [300, 900, 2000];
const KEEP_UP_TIME = 1500;

export class Refusal extends Error {
  /** @param {string} message @param {number} status @param {boolean} wasResent Whether an earlier try may have got through. */
  constructor(message, status, wasResent = false) {
    super(message);
    this.status = status;
    this.wasResent = wasResent;
  }
}

/** The last change that got no answer. If the user tries it again, it goes under the same key. @type {{ change: string, key: string } | null} */
let unanswered = null;

/** @typedef {{ status: number, headers: Headers, body: Blob }} Answer */

/** @param {string} route @param {RequestInit} request @returns {Promise<Answer | null>} Null if it did not come whole. */
const tryServer = (route, request) =>
  fetch(`api/${route}`, request).then(async (response) => ({ status: response.status, headers: response.headers, body: await response.blob() })).catch(() => null);

/**
 * The server makes a change once for each key, however often it is sent.
 * @param {string} route @param {string} method @param {Blob | string} [body]
 * @returns {Promise<Answer & { wasResent?: boolean }>}
 */
async function askServer(route, method, body) {
  const change = body instanceof Blob ? "" : `${method} ${route} ${body}`;
  let wasResent = change !== "" && unanswered?.change === change;
  const key = unanswered && wasResent ? unanswered.key : crypto.getRandomValues(new Uint32Array(4)).join("-");
  const request = { method, body, headers: { "Idempotency-Key": key } };
  let answer = await tryServer(route, request);
  for (const wait of method === "GET" ? [] : RESEND_WAITS) {
    if (answer) break;
    await new Promise((resume) => setTimeout(resume, wait));
    [answer, wasResent] = [await tryServer(route, request), true];
  }
  if (method !== "GET") unanswered = answer ? null : { change, key };
  if (!answer) throw new Error("The server does not answer. Check the network, or start pitwall serve again: no race is lost.");
  return { ...answer, wasResent };
}

/** @param {string} route @param {string} method @param {Blob | string} [body] */
async function ask(route, method, body) {
  /** @type {Answer & { wasResent?: boolean }} */
  const answer = await (inBrowser ? askWorker : askServer)(route, method, body);
  if (answer.status < 400) return answer;
  const isOurs = answer.headers.get("Content-Type") === "application/json";
  throw new Refusal(isOurs ? JSON.parse(await answer.body.text()).error : `The request failed with status ${answer.status}.`, answer.status, answer.wasResent);
}

/**
 * @param {string} route
 * @param {object} [body] A file, or anything else as JSON.
 * @param {string} [method]
 * @returns {Promise<any>}
 */
export async function api(route, body, method = body ? "POST" : "GET") {
  return JSON.parse(await (await ask(route, method, body instanceof Blob ? body : JSON.stringify(body))).body.text());
}

/** Hands the user a file. @param {string} name @param {Blob} contents */
export function saveAs(name, contents) {
  const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(contents) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Hands the user the file that a route answers with. @param {string} route */
export async function save(route) {
  const { headers, body } = await ask(route, "GET");
  saveAs(decodeURIComponent(headers.get("Content-Disposition")?.split("''")[1] ?? "pitwall"), body);
}

/**
 * Runs a check now and then while the page is in view, and when it comes back into view. Failures wait for the next.
 * @param {() => Promise<unknown>} check
 * @param {AbortSignal} left
 */
export function keepUp(check, left) {
  let isBusy = false;
  async function run() {
    if (isBusy || document.hidden || left.aborted) return;
    isBusy = true;
    await check().catch(() => {});
    isBusy = false;
  }
  const timer = setInterval(() => (left.aborted ? clearInterval(timer) : run()), KEEP_UP_TIME);
  document.addEventListener("visibilitychange", run, { signal: left });
}
