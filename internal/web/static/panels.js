import { commitButton, h, keyHint } from "./dom.js";

/** A car's number, on its colour. @param {number} seat @param {string} colour */
export const badge = (seat, colour) => h("span", { class: `number colour-${colour}` }, seat + 1);

/** @param {number} place */
export const ordinal = (place) => place + (["", "st", "nd", "rd"][place] ?? "th");

/** @param {Car} car */
export const gauges = (car) =>
  h("span", { class: "gauges" }, (car.gauges ?? []).map((gauge) => h("span", {}, h("b", {}, gauge.value, gauge.most > 0 && `/${gauge.most}`), gauge.name)));

/** The cars that are known, the leader first. @param {(Car | null)[]} cars */
export function inOrder(cars) {
  const known = cars.flatMap((car, seat) => (car ? [{ car, seat }] : []));
  return known.sort((a, b) => (a.car.result || Infinity) - (b.car.result || Infinity) || b.car.distance - a.car.distance || a.car.spot - b.car.spot);
}

/** @param {Drivers} drivers @param {(Car | null)[]} cars */
export function standings({ names, colours }, cars) {
  return h("ol", { class: "standings listed" }, inOrder(cars).map(({ car, seat }, i) => h("li", {},
    h("span", { class: "quiet" }, i + 1), badge(seat, colours[seat]),
    h("span", {}, h("b", {}, names[seat]), h("small", {}, car.result ? `Finished ${ordinal(car.result)}` : `Lap ${car.lap}: ${car.where}`),
      (car.cards ?? []).map((card) => h("small", {}, card.title, card.note && `: ${card.note}`))),
    gauges(car))));
}

/** One line of a log. @param {Drivers} drivers @param {Turn} turn @param {...Child} more */
export const told = ({ names, colours }, { seat, text }, ...more) =>
  [seat >= 0 && badge(seat, colours[seat]), h("span", {}, h("b", {}, names[seat] === "You" ? "Your car" : (names[seat] ?? "The race")), " ", text, more)];

/** The latest first. @param {Drivers} drivers @param {Turn[]} turns */
export function log(drivers, turns) {
  return h("ol", { class: "log", tabindex: 0, "aria-label": "What happened" }, turns.toReversed().flatMap((turn, i, all) => [
    turn.round !== all[i - 1]?.round && h("li", { class: "round" }, turn.round ? `Round ${turn.round}` : "The grid"),
    h("li", {}, told(drivers, turn)),
  ]));
}

/** What holds at the table, what a seat's symbols mean, and its piles. @param {Seen} seen */
export const reference = ({ notes, help, piles }) => [
  h("ul", { class: "quiet notes" }, [...(notes ?? []), ...(help ?? [])].map((note) => h("li", {}, note))),
  ...(piles ?? []).map(({ name, cards }) => h("p", { class: "quiet notes" }, h("b", {}, `${name}, in no order: `), cards?.join(", ") || "empty")),
];

/** The button that goes on, and Undo. @param {Table} table @param {string} label @param {(() => void) | undefined} go @param {...Child} more */
export const actions = (table, label, go, ...more) => h("div", { class: "row" },
  commitButton({ class: "primary", "data-key": "go", "data-shortcut": "enter", disabled: !go }, [label, keyHint("↵")], () => go?.()),
  undoButton(table), more);

/** @param {Table} table */
export const undoButton = (table) => commitButton({ "data-key": "u", "data-shortcut": "u", disabled: !table.state.can_undo }, ["Undo", keyHint("U")], () => table.send("undo"));
