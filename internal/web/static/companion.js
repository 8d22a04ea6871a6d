import { capital, commitButton, field, fill, h, select } from "./dom.js";
import { number } from "./panels.js";

/** What the people must do on the board: all since their last entry. @param {Table} table */
export function instructions({ state, names }) {
  const fresh = state.turns.slice(Math.max(0, state.fresh_turn - state.first_turn));
  return h("ol", { class: "told" }, fresh.map(({ seat, text, car }) => h("li", {}, car && number(seat),
    h("span", {}, h("b", {}, car ? `${names[seat]}: ${car.where}` : "On the board"), h("small", {}, capital(text))))));
}

/**
 * The panel on which people enter where a car ended.
 * @param {Table} table
 * @param {NonNullable<State["form"]>} form
 */
export function entryPanel(table, { ends, speeds }) {
  const { state, names, track } = table;
  const from = state.cars[state.on_turn].distance;
  const distances = [...new Set(ends.map((end) => end.distance))];
  const moves = select(distances.map((distance) => [String(distance), String(distance - from)]));
  const speed = speeds && select(speeds.map((label, squares) => [String(squares), label]));
  const lanes = h("div", { class: "choices" });
  let chosen = ends[0];

  /** @param {End} end */
  function choose(end) {
    if (speed && end.distance !== chosen.distance) speed.selectedIndex = Math.max(0, Math.min(end.distance - from, speed.length - 1));
    [chosen, moves.value] = [end, String(end.distance)];
    fill(lanes, ends.filter((other) => other.distance === end.distance).map((other) =>
      h("button", { "data-key": `lane ${other.lane}`, "data-digit": true, "aria-pressed": other === end, onclick: () => choose(other) }, capital(other.where))));
    const near = ends.filter((other) => other.distance >= from && other.distance < from + (speeds ? 14 : 26) && other.lane >= 0);
    track.preview([end], false, near.map((place) => ({ place, pick: () => choose(place) })));
  }

  /** @param {number} distance */
  const goTo = (distance) => choose(ends.find((end) => end.distance === distance) ?? chosen);
  /** @param {number} by */
  const stepper = (by) => h("button", { "aria-label": by > 0 ? "One further" : "One less", onclick: () => goTo(distances[distances.indexOf(chosen.distance) + by]) }, by > 0 ? "+" : "−");
  moves.addEventListener("change", () => goTo(Number(moves.value)));
  goTo(distances.find((distance) => distance > from) ?? from);

  const enter = () => table.send("moves", { spot: { distance: chosen.distance, lane: chosen.lane, speed: speed?.selectedIndex ?? 0 } });
  return h("div", {},
    instructions(table),
    h("h2", { class: "row", tabindex: -1 }, number(state.on_turn), `Where did ${names[state.on_turn]} end the turn?`),
    h("p", { class: "quiet" }, "Count from where it stood, or tap the track."),
    h("div", { class: "fields" }, field(speeds ? "Rows moved" : "Spaces moved", moves), h("div", { class: "row tabs" }, stepper(-1), stepper(1)), speed && field("Speed", speed)),
    lanes,
    h("div", { class: "row" },
      commitButton({ class: "primary", "data-key": "go" }, "Enter", enter),
      commitButton({ "data-key": "u", disabled: !state.can_undo }, "Undo", () => table.send("undo"))));
}
