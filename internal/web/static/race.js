import { Refusal, api, keepUp, save } from "./api.js";
import { reviewPanel } from "./coach.js";
import { choosingPanel, entryPanel, instructions } from "./companion.js";
import { decisionPanel } from "./decision.js";
import { commitButton, fill, h, warn } from "./dom.js";
import { log, ordinal, reference, standings, undoButton } from "./panels.js";
import { whilePreparing } from "./preparing.js";
import { Track } from "./track.js";

/** @param {Table} table */
function resultPanel(table) {
  const { id, state, names, companion, people, season } = table;
  const [own, winner] = [state.cars[state.on_turn].result, names[state.cars.findIndex((car) => car.result === 1)]];
  table.track.preview();
  return h("div", { class: "result stack" },
    h("h2", { tabindex: -1 }, companion || people.length > 1 ? `${winner} wins.` : own === 1 ? "You win!" : `You finish ${ordinal(own)}. ${winner} wins.`),
    companion && instructions(table),
    h("div", { class: "row" },
      season ? h("a", { class: "button primary", href: `#/season?${new URLSearchParams({ id: season })}` }, "The standings") : h("a", { class: "button primary", href: companion ? "#/table" : "#/" }, "Race again"),
      h("a", { class: "button", href: `#/watch?race=${id}` }, "Watch"),
      h("button", { onclick: () => save(`races/${id}/replay`).catch(warn) }, "Save the replay"),
      state.can_undo && undoButton(table)),
    !companion && reviewPanel(id));
}

/** People who share a screen must not see each other's cards. @param {Table} table @param {() => void} reveal */
function handOverPanel({ names, state, track }, reveal) {
  const name = names[state.on_turn];
  track.preview();
  return h("div", {}, h("h2", { tabindex: -1 }, `Pass the screen to ${name}.`),
    h("div", { class: "row" }, commitButton({ class: "primary", "data-key": "reveal", "data-shortcut": "enter" }, `I am ${name}`, reveal)));
}

/** Presses the button that has a key. @param {Element} panel @param {KeyboardEvent} event */
function shortcut(panel, event) {
  const target = /** @type {Element} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || target.matches("input, select")) return;
  if (event.key === "Enter" && target.matches("a, button:not([aria-pressed=true])")) return;
  const button = panel.querySelector(`[data-shortcut="${CSS.escape(event.key.toLowerCase())}"]`);
  if (button instanceof HTMLElement) {
    event.preventDefault();
    button.click();
  }
}

/** @param {URLSearchParams} query @param {AbortSignal} left */
export async function racePage(query, left) {
  const id = encodeURIComponent(query.get("id") ?? "");
  /** @type {Race} */
  const race = await whilePreparing(id, api(`races/${id}`), left);
  const track = new Track(race);
  const [panel, order, told, notes] = ["decision", "", "", "reference"].map((name) => h("section", { class: `panel ${name}` }));
  /** @type {Table} */
  const table = { ...race, id, track, send };
  /** The seat whose secrets may be shown. */
  let holder = race.companion || race.people.length === 1 ? undefined : -1;

  function drawPanel() {
    const { state } = table;
    const isCovered = holder !== undefined && holder !== state.on_turn && !state.over;
    if (isCovered) fill(panel, handOverPanel(table, () => ((holder = state.on_turn), drawPanel())));
    else if (state.choosing) fill(panel, choosingPanel(table));
    else panel.replaceChildren(state.decision ? decisionPanel(table, state.decision) : state.form ? entryPanel(table, state.form) : resultPanel(table));
    fill(notes, reference(isCovered ? { ...state, help: null, piles: null } : state));
    notes.hidden = !notes.textContent;
  }

  /** @param {State} state */
  function show(state) {
    const before = table.state;
    const hadFocus = panel.contains(document.activeElement);
    table.state = state;
    track.own(state.on_turn);
    track.title.textContent = `${race.title} · ${state.round ? `round ${state.round} · lap ${state.cars[state.on_turn].lap} of ${state.laps}` : "before the start"}`;
    track.mark(state.marks);
    // The last turn already shown may have gone on since.
    track.show(before.cars);
    track.show(state.cars, state === before ? [] : state.turns.slice(Math.max(0, before.first_turn + before.turns.length - 1 - state.first_turn)));
    drawPanel();
    panel.dataset.revision = String(state.revision);
    if (hadFocus) panel.querySelector("h2")?.focus({ preventScroll: true });
    if (state !== before) scrollTo(0, 0); // what is new stands at the top
    fill(order, standings(race, state.cars));
    fill(told, log(race, state.turns));
  }

  /** Shows what another phone or tab has entered. */
  async function catchUp() {
    const known = table.state.revision;
    /** @type {State | null} */
    const now = await api(`races/${id}/news?since=${known}`);
    if (now && table.state.revision === known) show(now);
  }

  /** @param {string} route @param {object} move */
  async function send(route, move = {}) {
    if (panel.ariaBusy) return;
    panel.ariaBusy = "true";
    try {
      show(await whilePreparing(id, api(`races/${id}/${route}`, { revision: table.state.revision, ...move }), left));
      warn();
    } catch (error) {
      if (error instanceof Refusal && error.status === 409) {
        warn(error.wasResent ? "The answer to that move was lost. This is how the race stands." : "This race moved on in another tab or on another phone, so that move was not played.");
        await catchUp().catch(warn);
      } else {
        warn(error);
      }
    }
    panel.ariaBusy = null;
  }

  addEventListener("keydown", (event) => shortcut(panel, event), { signal: left });
  keepUp(async () => panel.ariaBusy || (table.state.over && !race.companion) || catchUp(), left);
  show(race.state);
  return h("div", { class: "race" }, h("div", { class: "stack" }, track.element, order), h("div", { class: "stack" }, panel, notes, told));
}
