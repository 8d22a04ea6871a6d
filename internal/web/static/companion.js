// The panels of a race on a real board.
import { capital, field, fill, h, keyHint, select } from "./dom.js";
import { actions, badge } from "./panels.js";

/** What the people must do on the board: all since their last entry, or what an undo takes back. @param {Table} table */
export function instructions({ state, names, colours, people, track }) {
  /** @param {number} seat @param {string} order @param {Car} car @param {string} [detail] */
  const line = (seat, order, car, detail) => h("li", {}, h("button", { class: "plain", onclick: () => track.preview([car], false, track.pickable) }, badge(seat, colours[seat]),
    h("span", {}, h("b", {}, `${order} ${car.where}`), detail && h("small", {}, detail))));
  if (state.put_back) {
    return h("ol", { class: "told undone" }, state.put_back.map((seat) => line(seat, `Put ${names[seat]} back:`, state.cars[seat])));
  }
  const fresh = state.turns.slice(Math.max(0, state.fresh_turn - state.first_turn)).filter(({ seat, round }) => round === 0 || !people.includes(seat));
  return h("ol", { class: "told" }, fresh.map(({ seat, text, car }) =>
    (car ? line(seat, `${names[seat]}:`, car, capital(text)) : h("li", {}, h("span", {}, h("b", {}, "On the board"), h("small", {}, capital(text)))))));
}

/** Where all choose at once, Pitwall shows nothing of a round until the people have chosen. @param {Table} table */
export function choosingPanel(table) {
  table.track.preview();
  return h("div", {},
    instructions(table),
    h("h2", { tabindex: -1 }, `Round ${table.state.round}: choose your gears and cards.`),
    h("p", { class: "quiet" }, "Pitwall's drivers have chosen, and show their cards once you all have."),
    h("div", { class: "commit" }, actions(table, "We have chosen", () => table.send("ready"))));
}

/**
 * The panel on which people enter where a car ended.
 * @param {Table} table
 * @param {NonNullable<State["form"]>} form
 */
export function entryPanel(table, { ends, speeds }) {
  const { state, names, colours, track } = table;
  const from = state.cars[state.on_turn].distance;
  const distances = [...new Set(ends.map((end) => end.distance))];
  const moves = select(distances.map((distance) => [String(distance), String(distance - from)]));
  // No speed is assumed, since the squares of a move need not be its rows.
  const speed = speeds && select([["", "Pick"], ...speeds.map((label, squares) => /** @type {[string, string]} */ ([String(squares), label]))]);
  const [lanes, commit] = [h("div", { class: "choices" }), h("div", { class: "commit" })];
  let chosen = ends[0];

  const enter = () => table.send("moves", { spot: { distance: chosen.distance, lane: chosen.lane, speed: chosen.stopped ? 0 : Number(speed?.value ?? 0) } });
  const offer = () => fill(commit, actions(table, "Enter", !speed || chosen.stopped || speed.value ? enter : undefined));

  /** @param {End} end */
  function choose(end) {
    [chosen, moves.value] = [end, String(end.distance)];
    if (speed) speed.disabled = Boolean(end.stopped);
    fill(lanes, ends.filter((other) => other.distance === end.distance).map((other, i) =>
      h("button", { "data-key": `lane ${other.lane}`, "data-shortcut": i + 1, "aria-pressed": other === end, onclick: () => choose(other) }, h("span", {}, keyHint(i + 1), capital(other.where)))));
    const near = ends.filter((other) => other.distance >= from && other.distance < from + (speeds ? 14 : 26) && other.lane >= 0);
    track.preview([end], false, near.map((place) => ({ place, pick: () => choose(place) })));
    offer();
  }

  /** @param {number} distance */
  const goTo = (distance) => choose(ends.find((end) => end.distance === distance) ?? chosen);
  /** @param {number} by */
  const stepper = (by) => h("button", { "aria-label": by > 0 ? "One further" : "One less", "data-shortcut": by > 0 ? "+" : "-", onclick: () => goTo(distances[distances.indexOf(chosen.distance) + by]) }, by > 0 ? "+" : "−");
  moves.addEventListener("change", () => goTo(Number(moves.value)));
  speed?.addEventListener("change", offer);
  goTo(distances.find((distance) => distance > from) ?? from);

  return h("div", {},
    instructions(table),
    h("h2", { class: "row", tabindex: -1 }, badge(state.on_turn, colours[state.on_turn]), `Where did ${names[state.on_turn]} end the turn?`),
    h("div", { class: "fields entry" }, field(speeds ? "Rows moved" : "Spaces moved", moves), h("div", { class: "row tabs" }, stepper(-1), stepper(1)), speed && field("Speed", speed)),
    lanes, commit);
}
