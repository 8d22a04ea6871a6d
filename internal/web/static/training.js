import { api } from "./api.js";
import { field, fill, h, select, svg, warn } from "./dom.js";

const REFRESH_TIME = 2000;
const [WIDTH, HEIGHT, LEFT, TOP] = [400, 230, 46, 26];

/** Each chart's title, the start of its curves' names, and their scale. @type {[string, string, number][]} */
const CHARTS = [
  ["Wins against five of each bot, in per cent", "win_rate_", 100], ["Rounds to finish, against each", "rounds_", 1], ["Steps a second", "steps_per_second", 1],
  ["Policy loss", "policy_loss", 1], ["Value loss", "value_loss", 1], ["Rounds to finish, in training", "mean_rounds", 1],
];

const short = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }).format;

/** @param {string} title @param {Curve[]} curves @param {number} steps The end of the scale. */
function chart(title, curves, steps) {
  const values = curves.flatMap((curve) => curve.points.map(([, y]) => y));
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const spread = most - least || Math.abs(most) || 1;
  const unit = [1, 2, 5, 10].map((n) => n * 10 ** Math.floor(Math.log10(spread / 4))).find((size) => size >= spread / 4) ?? spread;
  const low = unit * Math.floor(least / unit);
  const ticks = Math.max(1, Math.ceil((most - low) / unit));
  const x = (/** @type {number} */ step) => LEFT + ((WIDTH - LEFT - 20) * step) / steps;
  const y = (/** @type {number} */ value) => HEIGHT - 22 - ((HEIGHT - 22 - TOP) * (value - low)) / (ticks * unit);
  const keys = curves.map(({ name, points }) => `${name} ${short(points[points.length - 1][1])}`);
  return h("section", { class: "panel chart" }, h("h2", {}, title),
    svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${title}, now ${keys.join(", ")}` },
      Array.from({ length: ticks + 1 }, (_, i) => low + i * unit).flatMap((value) =>
        [svg("line", { x1: LEFT, x2: x(steps), y1: y(value), y2: y(value) }), svg("text", { x: LEFT - 5, y: y(value) + 4, "text-anchor": "end" }, short(Math.abs(value) < unit / 2 ? 0 : value))]),
      [0, 0.5, 1].map((part) => svg("text", { x: x(part * steps), y: HEIGHT - 5, "text-anchor": "middle" }, part ? short(part * steps) : "steps")),
      curves.map(({ points }, i) => {
        const [dashes, at] = [["none", "7 3", "2 3", "9 3 2 3"][i % 4], LEFT + (i * (WIDTH - LEFT)) / curves.length];
        return svg("g", { class: `seat-${(i + 1) % 6}` },
          [points.map(([step, value]) => `${x(step)},${y(value)}`).join(" "), `${at},10 ${at + 20},10`].map((line) => svg("polyline", { points: line, "stroke-dasharray": dashes })),
          points.length < 30 && points.map(([step, value]) => svg("circle", { cx: x(step), cy: y(value), r: 3 })),
          svg("text", { class: "key", x: at + 25, y: 14 }, keys[i]));
      })));
}

/** @param {Curve[]} all */
function charts(all) {
  const steps = Math.max(1, ...all.map(({ points }) => points[points.length - 1][0]));
  return CHARTS.map(([title, prefix, scale]) => {
    /** @type {Curve[]} */
    const curves = all.filter(({ name }) => name.startsWith(prefix)).map(({ name, points }) => ({ name: name.slice(prefix.length), points: points.map(([x, y]) => [x, scale * y]) }));
    return curves.length > 0 && chart(title, curves, steps);
  });
}

/** @param {URLSearchParams} query @param {AbortSignal} left */
export async function trainingPage(query, left) {
  /** @type {Home} */
  const { runs } = await api("home");
  if (runs.length === 0) {
    return h("section", { class: "panel narrow" }, h("h1", {}, "Training"), h("p", { class: "quiet" }, "There is no run in this folder yet. Start one with pitwall train, and open this page again."));
  }
  const run = select(runs.map((name) => [name, name]), query.get("run") ?? runs.at(-1));
  run.addEventListener("change", () => (location.hash = `/training?${new URLSearchParams({ run: run.value })}`));
  const board = h("div", { class: "columns" });
  const refresh = () => api(`curves?${new URLSearchParams({ run: run.value })}`).then((all) => left.aborted || (warn(), fill(board, charts(all))), warn);
  const timer = setInterval(refresh, REFRESH_TIME);
  left.addEventListener("abort", () => clearInterval(timer));
  await refresh();
  return h("div", { class: "stack" }, h("div", { class: "columns" }, field("Run", run)), board);
}
