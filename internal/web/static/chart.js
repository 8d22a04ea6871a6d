import { h, svg } from "./dom.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [400, 210, 46, 20, 8, 22];
const DASHES = ["none", "7 3", "2 3", "9 3 2 3"];
/** With fewer points than this, each gets a dot. */
const FEW_POINTS = 30;

export const short = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }).format;

/** Round figures that span some values. @param {number[]} values */
function ticksFor(values) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const spread = most - least || Math.abs(most) || 1;
  const unit = [1, 2, 5, 10].map((n) => n * 10 ** Math.floor(Math.log10(spread / 4))).find((size) => size >= spread / 4) ?? spread;
  const first = Math.floor(least / unit);
  return Array.from({ length: Math.max(1, Math.ceil(most / unit) - first) + 1 }, (_, i) => (first + i) * unit);
}

/**
 * Lines over a run's steps, each with its last value in the key.
 * @param {string} title
 * @param {{ name: string, colour: number, points: [number, number][] }[]} lines
 * @param {number} steps The end of the scale.
 */
export function chart(title, lines, steps) {
  const ticks = ticksFor(lines.flatMap(({ points }) => points.map(([, value]) => value)));
  const x = (/** @type {number} */ step) => LEFT + ((WIDTH - LEFT - RIGHT) * step) / steps;
  const y = (/** @type {number} */ value) => HEIGHT - BOTTOM - ((HEIGHT - BOTTOM - TOP) * (value - ticks[0])) / (ticks[ticks.length - 1] - ticks[0]);
  const stroke = (/** @type {number} */ colour, /** @type {string} */ points) => svg("polyline", { points, "stroke-dasharray": DASHES[colour % DASHES.length] });
  return h("section", { class: "panel plot" }, h("h2", {}, title),
    h("ul", { class: "key" }, lines.map(({ name, colour, points }) => h("li", { class: `line-${colour % 8}` },
      svg("svg", { viewBox: "0 0 22 8", "aria-hidden": true }, stroke(colour, "0,4 22,4")), name, " ", h("b", {}, short(points[points.length - 1][1]))))),
    svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title },
      ticks.flatMap((value) => [svg("line", { x1: LEFT, x2: x(steps), y1: y(value), y2: y(value) }), svg("text", { x: LEFT - 5, y: y(value) + 4, "text-anchor": "end" }, short(value))]),
      [0, 0.5, 1].map((part) => svg("text", { x: x(part * steps), y: HEIGHT - 5, "text-anchor": "middle" }, part ? short(part * steps) : "steps")),
      lines.map(({ colour, points }) => svg("g", { class: `line-${colour % 8}` },
        stroke(colour, points.map(([step, value]) => `${x(step)},${y(value)}`).join(" ")),
        points.length < FEW_POINTS && points.map(([step, value]) => svg("circle", { cx: x(step), cy: y(value), r: 3 }))))));
}
