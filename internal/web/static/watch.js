import { api, inBrowser } from "./api.js";
import { capital, field, fill, h, select, svg } from "./dom.js";
import { inOrder, standings, told as toldLine } from "./panels.js";
import { Track } from "./track.js";
import { filePicker } from "./uploads.js";

/** How long a turn shows at the usual speed, in milliseconds. */
const TURN_TIME = 450;
const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
/** Where a tab keeps the replay that was opened from a file, for a reload. */
const OPENED = "pitwall-opened-replay";

/** @typedef {{ after: number, kind: "spin" | "lead" }} Highlight It shows once so many turns are played. */

/**
 * The lead is judged when a round ends, since within one it only tells who has moved yet. The first round sets it.
 * @param {Story} story
 * @returns {Highlight[]}
 */
function highlightsOf({ turns, names, end }) {
  /** @type {Highlight[]} */
  const found = turns.flatMap((turn, i) => (turn.spun ? [{ after: i + 1, kind: "spin" }] : []));
  /** @type {(Car | null)[]} */
  const cars = names.map(() => null);
  const movedLast = names.map(() => 0);
  let leader = -1;
  turns.forEach(({ seat, car, round }, i) => {
    if (car) [cars[seat], movedLast[seat]] = [car, i + 1];
    if (round === 0 || turns[i + 1]?.round === round) return;
    const now = inOrder(i === turns.length - 1 ? end.cars : cars)[0].seat;
    if (leader >= 0 && now !== leader) found.push({ after: movedLast[now], kind: "lead" });
    leader = now;
  });
  return found.sort((a, b) => a.after - b.after);
}

/** Every turn from the grid on, each a button that goes to it. @param {Story} story @param {Highlight[]} highlights @param {(to: number) => void} go */
function wholeLog(story, highlights, go) {
  const { turns } = story;
  const lines = turns.map((turn, i) => h("button", { tabindex: -1, onclick: () => go(i + 1) }, toldLine(story, turn,
    highlights.some(({ after, kind }) => after === i + 1 && kind === "lead") && h("b", { class: "lead" }, " ▲ new leader"),
    turn.spun && h("b", { class: "spin" }, " ● spin"))));
  const element = h("ol", { class: "panel whole-log", tabindex: 0, "aria-label": "The whole race" }, turns.flatMap(({ round }, i) =>
    [round !== turns[i - 1]?.round && h("li", { class: "round" }, round ? `Round ${round}` : "The grid"), h("li", {}, lines[i])]));
  /** @param {number} played */
  function follow(played) {
    element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const line = lines[played - 1];
    if (!line) return;
    line.ariaCurrent = "step";
    const top = line.offsetTop - element.scrollTop;
    if (top < 0 || top + line.offsetHeight > element.clientHeight) element.scrollTo(0, line.offsetTop - element.clientHeight / 3);
  }
  return { element, follow };
}

/** @param {Story} story @param {URLSearchParams} query It is kept up to date with the turn and the speed. @param {AbortSignal} left */
function player(story, query, left) {
  const { turns, names } = story;
  const [track, highlights] = [new Track(story), highlightsOf(story)];
  const grid = Math.max(0, turns.findIndex((turn) => turn.round > 0));
  const told = wholeLog(story, highlights, step);
  const scrubber = h("input", { type: "range", min: grid, max: turns.length, "aria-label": "Turn", oninput: () => step(Number(scrubber.value)) });
  const speed = select(SPEEDS.map((times) => [String(times), `${times}×`]), SPEEDS.includes(Number(query.get("speed"))) ? String(Number(query.get("speed"))) : "1");
  const toggle = h("button", { class: "primary", onclick: () => play(!timer) });
  const order = h("section", { class: "panel order" });
  let [at, timer, noting] = [0, 0, 0];

  /** Browsers limit how often the address may change, so it follows a little behind. */
  function notePlace() {
    noting = 0;
    query.set("turn", String(at));
    query.set("speed", speed.value);
    if (!left.aborted && location.hash.startsWith("#/watch?")) history.replaceState(null, "", `#/watch?${query}`);
  }

  /** @param {number} wanted */
  function goTo(wanted) {
    const to = Math.max(grid, Math.min(wanted, turns.length));
    const played = turns.slice(0, to);
    const cars = to === turns.length ? story.end.cars : names.map((_, seat) => played.findLast((turn) => turn.seat === seat)?.car ?? null);
    const round = played.at(-1)?.round ?? 0;
    const when = round ? `round ${round} of ${turns[turns.length - 1].round}` : "the grid";
    track.followed = Math.max(0, played.at(-1)?.seat ?? 0);
    track.title.textContent = `${story.title} · ${when}`;
    track.show(cars, to === at + 1 && Number(speed.value) <= 1 ? played.slice(-1) : []);
    scrubber.value = String((at = to));
    scrubber.ariaValueText = when;
    fill(order, standings(story, cars));
    told.follow(at);
    noting ||= window.setTimeout(notePlace, 350);
    if (at === turns.length) play(false);
  }

  /** @param {boolean} isOn */
  function play(isOn) {
    clearInterval(timer);
    if (isOn && at === turns.length) goTo(0);
    timer = isOn ? window.setInterval(() => goTo(at + 1), TURN_TIME / Number(speed.value)) : 0;
    toggle.textContent = isOn ? "Pause" : "Play";
  }

  /** @param {number} to */
  function step(to) {
    play(false);
    goTo(to);
  }

  const nextMark = () => step((highlights.find(({ after }) => after > at) ?? highlights[0])?.after ?? at);
  /** @type {Record<string, () => void>} */
  const keys = { ArrowLeft: () => step(at - 1), ArrowRight: () => step(at + 1), " ": () => play(!timer), m: nextMark };
  addEventListener("keydown", (event) => {
    const isTheirs = /** @type {Element} */ (event.target).matches(event.key === " " ? "select, button, a" : event.key === "m" ? "select" : "select, input");
    if (isTheirs || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(keys, event.key)) return;
    event.preventDefault();
    keys[event.key]();
  }, { signal: left });
  speed.ariaLabel = "Speed";
  speed.addEventListener("change", () => (play(timer !== 0), notePlace()));
  left.addEventListener("abort", () => play(false));
  track.mark(story.end.marks);
  step(Math.round(Number(query.get("turn"))) || 0);
  requestAnimationFrame(() => told.follow(at)); // once the log has a height

  const marks = svg("svg", { class: "marks", "aria-hidden": true }, highlights.map(({ after, kind }) =>
    svg("text", { class: kind, x: `${(100 * (after - grid)) / (turns.length - grid)}%`, y: kind === "lead" ? 22 : 10 }, kind === "lead" ? "▲" : "●")));
  const count = (/** @type {string} */ wanted) => highlights.filter(({ kind }) => kind === wanted).length;
  const controls = h("section", { class: "panel playback" },
    h("div", { class: "scrubber" }, scrubber, marks),
    h("div", { class: "row" }, h("button", { onclick: () => step(at - 1) }, "Back"), toggle, h("button", { onclick: () => step(at + 1) }, "Step"),
      h("button", { onclick: nextMark, disabled: highlights.length === 0 }, "Next mark"), speed),
    h("small", {}, h("span", { class: "spin" }, "●"), ` spins: ${count("spin")} `, h("span", { class: "lead" }, "▲"), ` lead changes: ${count("lead")}`,
      h("span", { class: "keys" }, "Keys: ← and → step, Space plays, M goes to the next mark.")));
  return h("div", { class: "watch" }, track.element, controls, told.element, order);
}

/** @param {URLSearchParams} query @returns {Promise<Story> | undefined} */
function storyOf(query) {
  const [race, file, opened] = ["race", "file", "opened"].map((key) => query.get(key));
  if (race) return api(`races/${encodeURIComponent(race)}/story`);
  if (file) return api(`story?${new URLSearchParams({ file })}`);
  if (!opened) return undefined;
  const kept = JSON.parse(sessionStorage.getItem(OPENED) ?? "{}");
  if (kept.name !== opened) throw new Error(`${opened} is not open in this tab: pick it again under Watch.`);
  return api(`story?${new URLSearchParams({ name: opened })}`, new Blob([kept.text]));
}

/** @param {URLSearchParams} query @param {AbortSignal} left */
export async function watchPage(query, left) {
  const story = await storyOf(query);
  if (story) return player(story, query, left);
  /** @type {Home & { cut_short: boolean }} */
  const home = await api("home");
  const links = [
    ...home.races.filter(({ over }) => over).map(({ id, title, started }) => [`race=${id}`, `${capital(title)}, ${new Date(started).toLocaleString()}`]),
    ...home.replays.map((name) => [String(new URLSearchParams({ file: name })), name]),
  ];
  const picker = filePicker(async (contents, name) => {
    const opened = await api(`story?${new URLSearchParams({ name })}`, contents);
    const place = new URLSearchParams({ opened: name });
    try {
      sessionStorage.setItem(OPENED, JSON.stringify({ name, text: await contents.text() }));
    } catch {
      sessionStorage.removeItem(OPENED); // it is too large to keep, so a reload asks for it again
    }
    history.pushState(null, "", `#/watch?${place}`);
    page.replaceWith(player(opened, place, left));
  });
  const page = h("section", { class: "panel stack narrow" },
    h("h1", {}, "Watch a race"),
    links.length === 0 && h("p", { class: "quiet" }, `No replay was found. Finish a race, or ${inBrowser ? "open a replay file" : "record one with pitwall race --replay"}.`),
    h("ul", { class: "listed links" }, links.map(([target, label]) => h("li", {}, h("a", { href: `#/watch?${target}` }, label)))),
    home.cut_short && h("small", {}, "This folder is too large or deep to search in full. Open a replay that is missing as a file."),
    field("Open a replay file", picker));
  return page;
}
