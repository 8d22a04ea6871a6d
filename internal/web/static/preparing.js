import { api } from "./api.js";
import { commitButton, h, warn } from "./dom.js";

const POLL_MS = 700;

/**
 * Waits for an answer about a race. If its drivers take long to study the circuit, it shows how far they are, and a way out.
 * @template T
 * @param {string} id
 * @param {Promise<T>} answer
 * @param {AbortSignal} left
 * @returns {Promise<T>}
 */
export async function whilePreparing(id, answer, left) {
  const bar = h("progress", { "aria-label": "The rivals' preparation" });
  const remove = () => confirm("Delete this race?") && api(`races/${id}`, undefined, "DELETE").then(() => (location.hash = "/"), warn);
  const notice = h("section", { class: "panel row preparing", role: "status" }, "The rivals are studying this circuit.", bar, commitButton({}, "Delete the race", remove));
  let waiting = true;
  const poll = setInterval(async () => {
    /** @type {{ share: number } | null} */
    const now = await api(`races/${id}/preparation`).catch(() => null);
    if (!now || !waiting || left.aborted) return;
    bar.value = now.share;
    if (!notice.isConnected) document.querySelector("main")?.prepend(notice);
  }, POLL_MS);
  try {
    return await answer;
  } finally {
    waiting = false;
    clearInterval(poll);
    notice.remove();
  }
}
