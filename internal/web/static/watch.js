import { api } from "./api.js";
import { capital, field, fill, h, warn } from "./dom.js";
import { log, standings } from "./panels.js";
import { Track } from "./track.js";

const TURN_TIME = 450;

/** @param {Story} story @param {number} first The turns played to begin with. @param {AbortSignal} left */
function player(story, first, left) {
  const { turns, names } = story;
  const track = new Track(story, -1);
  const grid = Math.max(0, turns.findIndex((turn) => turn.round > 0));
  const scrubber = h("input", { type: "range", min: grid, max: turns.length, "aria-label": "Turn", oninput: () => step(Number(scrubber.value)) });
  const toggle = h("button", { class: "primary", onclick: () => play(!timer) });
  const [order, told] = [h("section", { class: "panel" }), h("section", { class: "panel" })];
  let [at, timer] = [0, 0];

  /** @param {number} wanted */
  function goTo(wanted) {
    const to = Math.max(grid, Math.min(wanted, turns.length));
    const played = turns.slice(0, to);
    const cars = to === turns.length ? story.end.cars : names.map((_, seat) => played.findLast((turn) => turn.seat === seat)?.car ?? null);
    track.followed = Math.max(0, played.at(-1)?.seat ?? 0);
    track.title.textContent = `${story.title} · round ${played.at(-1)?.round ?? 0}`;
    track.show(cars, to === at + 1 ? played.slice(-1) : []);
    scrubber.value = String((at = to));
    fill(order, standings(names, cars));
    fill(told, log(names, played.slice(-30)));
    if (at === turns.length) play(false);
  }

  /** @param {boolean} isOn */
  function play(isOn) {
    clearInterval(timer);
    if (isOn && at === turns.length) goTo(0);
    timer = isOn ? window.setInterval(() => goTo(at + 1), TURN_TIME) : 0;
    toggle.textContent = isOn ? "Pause" : "Play";
  }

  /** @param {number} to */
  function step(to) {
    play(false);
    goTo(to);
  }

  addEventListener("keydown", ({ key, target }) => target !== scrubber && key.match(/^Arrow(Left|Right)$/) && step(at + (key === "ArrowLeft" ? -1 : 1)), { signal: left });
  left.addEventListener("abort", () => play(false));
  track.mark(story.end.marks);
  step(first);
  const controls = h("section", { class: "panel row decision" }, h("button", { onclick: () => step(at - 1) }, "Back"), toggle, h("button", { onclick: () => step(at + 1) }, "Step"), scrubber);
  return h("div", { class: "race" }, h("div", { class: "stack" }, track.element, order), h("div", { class: "stack" }, controls, told));
}

/** @param {URLSearchParams} query @param {AbortSignal} left */
export async function watchPage(query, left) {
  const [race, file] = [query.get("race"), query.get("file")];
  if (race || file) {
    return player(await api(race ? `races/${encodeURIComponent(race)}/story` : `story?${new URLSearchParams({ file: file ?? "" })}`), Number(query.get("turn")) || 0, left);
  }
  /** @type {Home} */
  const home = await api("home");
  const links = [
    ...home.races.filter(({ over }) => over).map(({ id, title, started }) => [`race=${id}`, `${capital(title)}, ${new Date(started).toLocaleString()}`]),
    ...home.replays.map((name) => [String(new URLSearchParams({ file: name })), name]),
  ];
  const open = () => api("story", picker.files?.[0]).then((story) => (warn(), page.replaceWith(player(story, 0, left))), warn);
  const picker = h("input", { type: "file", onchange: open });
  const page = h("section", { class: "panel stack narrow" },
    h("h1", {}, "Watch a race"),
    links.length === 0 && h("p", { class: "quiet" }, "There is no replay here yet. Finish a race, or record one with pitwall race --replay."),
    h("ul", { class: "listed" }, links.map(([target, label]) => h("li", {}, h("a", { href: `#/watch?${target}` }, label)))),
    field("Open a replay file", picker));
  return page;
}
