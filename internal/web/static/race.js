import { Refusal, api, save } from "./api.js";
import { entryPanel, instructions } from "./companion.js";
import { decisionPanel } from "./decision.js";
import { commitButton, fill, h, warn } from "./dom.js";
import { log, ordinal, standings } from "./panels.js";
import { whilePreparing } from "./preparing.js";
import { Track } from "./track.js";

/** @param {string} id @param {Slip[]} slips */
function review(id, slips) {
  if (slips.length === 0) return h("p", {}, "The coach finds no decision that clearly cost you.");
  return h("ol", { class: "listed review" }, slips.map((slip) => h("li", {},
    h("a", { href: `#/watch?race=${id}&turn=${slip.turn}` }, `Round ${slip.round}`), `: ${slip.played}. `, h("b", {}, `−${(100 * slip.cost).toFixed(1)} points`),
    h("br"), h("small", {}, `The champion's choice: ${slip.better}. You stood at ${slip.where}.`))));
}

/** @param {Table} table @param {boolean} atTable */
function resultPanel(table, atTable) {
  const { id, state, names } = table;
  const [own, winner] = [state.cars[state.on_turn].result, names[state.cars.findIndex((car) => car.result === 1)]];
  const slips = h("div", {}, h("p", { class: "quiet" }, "The coach is going over your race…"));
  if (!atTable) api(`races/${id}/review`).then((found) => fill(slips, review(id, found)), warn);
  table.track.preview();
  return h("div", { class: "result stack" },
    atTable && instructions(table),
    h("h2", { tabindex: -1 }, atTable ? `${winner} wins.` : own === 1 ? "You win!" : `You finish ${ordinal(own)}. ${winner} wins.`),
    h("div", { class: "row" },
      h("a", { class: "button primary", href: atTable ? "#/table" : "#/" }, "Race again"),
      h("a", { class: "button", href: `#/watch?race=${id}` }, "Watch"),
      h("button", { onclick: () => save(`races/${id}/replay`).catch(warn) }, "Save the replay"),
      state.can_undo && commitButton({ "data-key": "u" }, "Undo", () => table.send("undo"))),
    !atTable && h("div", {}, h("h2", {}, "Your costliest decisions, in chances of winning"), slips));
}

/** Digits pick, Enter confirms, U undoes and C asks the coach. @param {Element} panel @param {KeyboardEvent} event */
function shortcut(panel, event) {
  const target = /** @type {Element} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || target.matches("input, select")) return;
  if (event.key === "Enter" && target.matches("a, button:not([aria-pressed=true])")) return;
  const key = event.key === "Enter" ? "go" : event.key.toLowerCase();
  const button = /^\d$/.test(key) ? panel.querySelectorAll("[data-digit]")[(Number(key) + 9) % 10] : panel.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (button instanceof HTMLElement) {
    event.preventDefault();
    button.click();
  }
}

/** @param {URLSearchParams} query @param {AbortSignal} left */
export async function racePage(query, left) {
  const id = encodeURIComponent(query.get("id") ?? "");
  /** @type {Stage & { companion: boolean, state: State }} */
  const race = await whilePreparing(id, api(`races/${id}`), left);
  const track = new Track(race, race.companion ? -1 : race.state.on_turn);
  const [panel, order, told] = ["decision", "", ""].map((name) => h("section", { class: `panel ${name}` }));
  /** @type {Table} */
  const table = { id, names: race.names, state: race.state, track, send };

  /** @param {State} state */
  function show(state) {
    const before = table.state;
    const hadFocus = panel.contains(document.activeElement);
    table.state = state;
    track.followed = state.on_turn;
    track.title.textContent = `${race.title} · round ${state.round} · lap ${state.cars[state.on_turn].lap} of ${state.laps}`;
    track.mark(state.marks);
    // The last turn already shown may have gone on since.
    track.show(before.cars);
    track.show(state.cars, state === before ? [] : state.turns.slice(Math.max(0, before.first_turn + before.turns.length - 1 - state.first_turn)));
    panel.replaceChildren(state.decision ? decisionPanel(table, state.decision) : state.form ? entryPanel(table, state.form) : resultPanel(table, race.companion));
    panel.dataset.revision = String(state.revision);
    if (hadFocus) panel.querySelector("h2")?.focus({ preventScroll: true });
    fill(order, standings(race.names, state.cars));
    fill(told, log(race.names, state.turns));
  }

  /** @param {string} route @param {object} move */
  async function send(route, move = {}) {
    if (panel.ariaBusy) return;
    panel.ariaBusy = "true";
    try {
      show(await whilePreparing(id, api(`races/${id}/${route}`, { revision: table.state.revision, ...move }), left));
      warn();
    } catch (error) {
      const isStale = error instanceof Refusal && error.status === 409;
      warn(isStale ? "This race moved on in another tab or server, so that move was not played." : error);
      if (isStale) await api(`races/${id}`).then((now) => show(now.state), warn);
    }
    panel.ariaBusy = null;
  }

  addEventListener("keydown", (event) => shortcut(panel, event), { signal: left });
  show(race.state);
  return h("div", { class: "race" },
    h("div", { class: "stack" }, track.element, order),
    h("div", { class: "stack" }, panel, told, h("small", {}, "Keys: digits pick, Enter confirms, U undoes", race.companion ? "." : ", C asks the coach.")));
}
