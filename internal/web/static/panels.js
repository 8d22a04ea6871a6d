import { h } from "./dom.js";

/** @param {number} seat */
export const number = (seat) => h("span", { class: `number seat-${seat}` }, seat + 1);

/** @param {number} place */
export const ordinal = (place) => place + (["", "st", "nd", "rd"][place] ?? "th");

/** @param {string[]} names @param {(Car | null)[]} cars */
export function standings(names, cars) {
  const known = cars.flatMap((car, seat) => (car ? [{ car, seat }] : []));
  known.sort((a, b) => (a.car.result || Infinity) - (b.car.result || Infinity) || b.car.distance - a.car.distance || a.car.spot - b.car.spot);
  return h("ol", { class: "standings listed" }, known.map(({ car, seat }, i) => h("li", {},
    h("span", { class: "quiet" }, i + 1), number(seat),
    h("span", {}, h("b", {}, names[seat]), h("small", {}, car.result ? `Finished ${ordinal(car.result)}` : `Lap ${car.lap}: ${car.where}`),
      (car.cards ?? []).map((card) => h("small", {}, `${card.name.replaceAll("_", " ")}${card.note && `: ${card.face}, ${card.note}`}`))),
    h("span", { class: "gauges" }, (car.gauges ?? []).map((gauge) => h("span", {}, h("b", {}, gauge.value, gauge.most > 0 && `/${gauge.most}`), gauge.name))))));
}

/** The latest first. @param {string[]} names @param {Turn[]} turns */
export function log(names, turns) {
  return h("ol", { class: "log", tabindex: 0, "aria-label": "What happened" }, turns.toReversed().flatMap((turn, i, all) => [
    turn.round !== all[i - 1]?.round && h("li", { class: "round" }, turn.round ? `Round ${turn.round}` : "The grid"),
    h("li", {}, turn.seat >= 0 && number(turn.seat), h("span", {}, h("b", {}, names[turn.seat] === "You" ? "Your car" : (names[turn.seat] ?? "The race")), " ", turn.text)),
  ]));
}
