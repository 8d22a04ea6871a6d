// The circuit editor. It knows no game: the server sends the controls, and makes each edit.
import { api, saveAs } from "./api.js";
import { capital, checkbox, field, fill, h, named, select, svg, warn } from "./dom.js";
import { Track } from "./track.js";
import { documentField, keep } from "./uploads.js";

/** Where a browser keeps the draft of each game, for a reload. */
const KEPT = "pitwall-draft-";
/** A pointer that moves less, in the drawing's units, only picks a space. */
const LEAST_PULL = 12;

/** @param {Control} control @param {(label: string, value: string) => void} set */
function controlOf({ label, kind, value, options }, set) {
  if (kind === "button") return h("button", { "data-key": label, onclick: () => set(label, "") }, label);
  if (kind === "check") {
    const box = checkbox(label, { "data-key": label, checked: value === "true", onchange: () => set(label, String(box.input.checked)) });
    return box.element;
  }
  const input = options ? select(options.map((option) => [option.value, option.label]), value) : h("input", { type: kind, value });
  input.dataset.key = label;
  input.addEventListener("change", () => set(label, input.value));
  return field(label, input);
}

/**
 * The circuit, on which a tap picks a space and a drag pulls the road.
 * @param {Stage} stage @param {number} picked @param {(space: number, pull?: [number, number]) => void} edit
 */
function canvas(stage, picked, edit) {
  const track = new Track(stage);
  const spots = stage.spots.flatMap((row, space) => row.map((_, spot) => ({ place: { space, spot } })));
  track.preview(spots.map(({ place }) => place).filter(({ space }) => space === Math.min(picked, stage.spots.length - 1)));
  track.drawing.addEventListener("pointerdown", (down) => {
    const [near, from] = [track.nearest(down, spots), track.pointOf(down)];
    if (!near) return;
    const [cord, ended] = [svg("line", { class: "cord", x1: from.x, y1: from.y, x2: from.x, y2: from.y }), new AbortController()];
    const until = { signal: ended.signal };
    const end = () => (ended.abort(), cord.remove());
    track.drawing.append(cord);
    track.drawing.setPointerCapture(down.pointerId);
    track.drawing.addEventListener("pointermove", (move) => ([cord.x2.baseVal.value, cord.y2.baseVal.value] = [track.pointOf(move).x, track.pointOf(move).y]), until);
    track.drawing.addEventListener("pointercancel", end, until);
    track.drawing.addEventListener("pointerup", (up) => {
      const to = track.pointOf(up);
      end();
      edit(near.place.space, Math.hypot(to.x - from.x, to.y - from.y) < LEAST_PULL ? undefined : [to.x - from.x, to.y - from.y]);
    }, until);
  });
  return track.drawing;
}

/** @param {Menu} menu @param {string | null} from */
async function editor(menu, from) {
  const game = menu.name;
  const [map, faults, here, whole, finish] = [h("div", { class: "map" }), h("div", { role: "status" }), h("section", { class: "panel stack here" }), h("div", { class: "fields" }), h("div", { class: "row" })];
  /** @type {Draft[]} Each edit adds one, and Undo takes it off. */
  const drafts = [];
  const latest = () => drafts[drafts.length - 1];
  /** @type {Promise<unknown>} Edits go one at a time, each on the answer to the last. */
  let queue = Promise.resolve();

  /** @param {() => Promise<Draft>} ask */
  const take = (ask) => (queue = queue.then(ask).then((draft) => {
    if (JSON.stringify(draft.circuit) === JSON.stringify(latest()?.circuit)) drafts.pop();
    drafts.push({ ...draft, stage: draft.stage ?? latest()?.stage ?? null });
    warn();
  }, warn).then(draw));
  /** @param {number} space @param {object} change */
  const edit = (space, change = {}) => take(() => api(`drafts/${game}`, { circuit: latest().circuit, space, ...change }));
  /** @param {string} name */
  const open = (name) => take(() => api(`drafts/${game}?${new URLSearchParams({ from: name })}`));

  const fileName = () => `${latest().circuit.name || "untitled"}.yaml`;
  const keepDraft = () => keep(game, "circuit", fileName(), new Blob([latest().yaml]));

  async function race() {
    await queue;
    const own = await api(`own/${game}/circuit?name=Draft&replace`, new Blob([latest().yaml]));
    const seats = [{ driver: "human", name: "You" }, ...Array.from({ length: 5 }, () => ({ driver: "champion", name: "Champion" }))];
    location.hash = `/race?id=${(await api("races", { game, circuits: [`own:${own.name}`], seats })).id}`;
  }

  function draw() {
    const draft = latest();
    if (!draft) return;
    const { space, stage, yaml } = draft;
    const controls = (/** @type {Control[]} */ list) => list.map((control) => controlOf(control, (label, value) => edit(space, { control: label, value })));
    const spaces = stage?.spots.length ?? 1;
    const stepper = (/** @type {number} */ by, /** @type {string} */ label) => h("button", { "data-key": label, onclick: () => edit((space + by + spaces) % spaces) }, label);
    const saved = h("small", { role: "status" });
    localStorage.setItem(KEPT + game, JSON.stringify(draft));
    fill(map, stage && canvas(stage, space, (at, pull) => edit(at, { pull })));
    fill(faults, (draft.faults ?? []).map((fault) => h("p", { class: "fault" }, `It cannot be raced yet: ${fault}`)), (draft.remarks ?? []).map((remark) => h("p", { class: "quiet" }, remark)));
    fill(here, h("div", { class: "row apart" }, h("h2", {}, draft.title), h("span", {}, stepper(-1, "Previous"), " ", stepper(1, "Next"))), h("div", { class: "fields" }, controls(draft.here)));
    fill(whole, controls(draft.whole));
    fill(finish,
      h("button", { class: "primary", disabled: !yaml, onclick: () => race().catch(warn) }, "Race it"),
      h("button", { disabled: !yaml, onclick: () => queue.then(keepDraft).then((own) => own && fill(saved, `Kept as ${own.name}.`), warn) }, "Keep"),
      h("button", { disabled: !yaml, onclick: () => queue.then(() => saveAs(fileName(), new Blob([latest().yaml]))) }, "Save as YAML"),
      h("button", { "data-key": "undo", disabled: drafts.length < 2, onclick: () => (drafts.pop(), draw()) }, "Undo"), saved);
  }

  const start = documentField("Start again from", game, "circuit", [["", "Pick a circuit"], ...named(menu.circuits), [`wild:${1 + Math.floor(Math.random() * 9999)}`, "A wild one, generated"]]);
  start.list.addEventListener("change", () => ["", "upload"].includes(start.list.value) || open(start.list.value));
  const kept = localStorage.getItem(KEPT + game);
  if (kept) drafts.push(JSON.parse(kept));
  await (from || !kept ? open(from ?? menu.usual) : draw());
  return h("div", { class: "race editor" },
    h("div", { class: "stack" }, map, h("small", {}, "Tap the road to pick a place on it, and drag to bend it."), faults),
    h("div", { class: "stack" }, here, h("section", { class: "panel stack" }, h("h2", {}, "The circuit"), whole, finish, start.elements)));
}

/** @param {URLSearchParams} query */
export async function editorPage(query) {
  /** @type {Home} */
  const { games } = await api("home");
  const menu = games.find(({ name }) => name === query.get("game")) ?? games[0];
  history.replaceState(null, "", `#/editor?game=${menu.name}`); // or a reload would open the file again, over the draft
  return h("div", { class: "stack" },
    h("div", { class: "row tabs" }, games.map(({ name }) => h("button", { "aria-pressed": name === menu.name, onclick: () => (location.hash = `/editor?game=${name}`) }, capital(name)))),
    await editor(menu, query.get("from")));
}
