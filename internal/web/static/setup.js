import { api } from "./api.js";
import { capital, checkbox, commitButton, field, fill, h, named, select, warn } from "./dom.js";
import { drawnFields } from "./drawn.js";
import { seatFields } from "./seats.js";
import { documentField } from "./uploads.js";

/** @param {string} kind */
const generated = (kind) => `${kind}:${1 + Math.floor(Math.random() * 9999)}`;

/** The modules that a game has. @param {Menu} menu */
function moduleFields({ choices }) {
  if (!choices) return { elements: [], read: () => ({}) };
  const garage = select([["", "As in the rules"], ...named(choices.garage.slice(1))]);
  const expansion = select([["", "If needed"], ...named(choices.expansions)]);
  const draft = checkbox("Draft the upgrades", { onchange: () => (garage.value ||= draft.input.checked ? "mixed" : "") });
  const weather = checkbox("Weather");
  const given = (/** @type {string | boolean} */ value) => (value ? [value] : []);
  return {
    elements: [field("Expansion", expansion), field("Garage", garage), draft.element, weather.element],
    read: () => ({ expansions: given(expansion.value), garage: given(garage.value), draft: given(draft.input.checked), weather: given(weather.input.checked) }),
  };
}

/** @param {Menu} menu @param {string[]} runs @param {boolean} atTable */
function raceForm(menu, runs, atTable) {
  /** @type {[string, string][]} */
  const seasons = menu.seasons?.length ? [["season", "A season"]] : [];
  const kind = select([["race", "One race"], ...seasons, ["tournament", "A tournament"]]);
  const circuit = documentField("Circuit", menu.name, "circuit", [...named(menu.circuits), [generated("random"), "A new one, generated"], [generated("wild"), "A wild one, generated"]], menu.usual);
  const season = documentField("Season", menu.name, "season", [...named(menu.seasons ?? []), [generated("random"), "One drawn at random"]]);
  const rules = documentField("Rules", menu.name, "ruleset", named(menu.rules));
  const races = h("input", { type: "number", min: 2, max: 20, value: 4 });
  const tour = checkbox("Tour the game's own circuits");
  const laps = h("input", { type: "number", min: 1, max: 20, placeholder: "as usual" });
  const [modules, seats] = [moduleFields(menu), seatFields(menu, runs, atTable)];
  const [settings, asked, start] = [h("div", { class: "fields" }), h("div"), h("button", { class: "primary" })];
  const [racesField, lapsField] = [field("Races", races), field("Laps", laps)];
  const wait = h("p", { role: "status", hidden: true }, "Away from the published races, each automa level is first fitted to the circuit. That can take a minute.");
  let drawn = drawnFields(null);

  function order() {
    const where = kind.value === "season" ? { season: season.list.value } : { circuits: isTour() ? menu.circuits : [circuit.list.value] };
    return {
      game: menu.name, ...where, rules: [rules.list.value], laps: Number(laps.value), ...modules.read(),
      races: kind.value === "tournament" ? Number(races.value) : 0, seats: seats.read(),
    };
  }
  const isTour = () => kind.value === "tournament" && tour.input.checked;

  function layOut() {
    fill(settings, kind.value === "season" ? season.elements : !isTour() && circuit.elements, rules.elements, lapsField, kind.value === "tournament" && [racesField, tour.element],
      kind.value === "season" ? modules.elements.slice(0, 2) : modules.elements);
    start.textContent = `Start the ${kind.value}`;
  }

  /** A fault in the order shows when it is sent, so here it only means that nothing is asked. */
  async function ask() {
    drawn = drawnFields(atTable && kind.value === "race" ? await api("questions", order()).catch(() => null) : null);
    fill(asked, drawn.element);
  }

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    start.disabled = true;
    wait.hidden = !seats.read().some(({ driver }) => driver.startsWith("automa"));
    try {
      const page = kind.value === "race" ? "race" : "season";
      location.hash = `/${page}?id=${(await api(`${page}s`, { ...order(), answers: drawn.read() })).id}`;
    } catch (error) {
      warn(error);
      [start.disabled, wait.hidden] = [false, true];
    }
  }

  kind.addEventListener("change", () => (layOut(), ask()));
  tour.input.addEventListener("change", layOut);
  settings.addEventListener("change", ask);
  layOut();
  return h("form", { class: "stack", onsubmit: submit }, field("Play", kind), settings, asked, seats.element, start, wait);
}

/** @param {"race" | "season"} page @param {{ id: string, title: string, started: string }} stored @param {string} progress */
function storedItem(page, { id, title, started }, progress) {
  const remove = () => confirm(`Delete this ${page}: ${title}?`) && api(`${page}s/${id}`, undefined, "DELETE").then(() => item.remove(), warn);
  const item = h("li", { class: "row apart" },
    h("span", {}, h("a", { href: `#/${page}?id=${id}` }, title), " ", h("small", {}, `${progress}, from ${new Date(started).toLocaleString()}`)),
    commitButton({}, "Delete", remove));
  return item;
}

/** @param {boolean} atTable */
export async function setupPage(atTable) {
  /** @type {Home} */
  const home = await api("home");
  const [tabs, form] = [h("div", { class: "row tabs" }), h("div")];
  /** @param {Menu} chosen */
  function show(chosen) {
    fill(tabs, home.games.map((menu) => h("button", { "aria-pressed": menu === chosen, "data-key": menu.name, onclick: () => show(menu) }, capital(menu.name))));
    fill(form, raceForm(chosen, home.runs, atTable));
  }
  show(home.games[0]);
  const stored = [
    ...home.seasons.filter(({ companion }) => companion === atTable).map((season) => storedItem("season", season, `${season.next} of ${season.races.length} races run`)),
    ...home.races.filter((race) => race.companion === atTable && !race.in_season).map((race) => storedItem("race", race, race.over ? "finished" : "unfinished")),
  ];
  return h("div", { class: "stack narrow" },
    h("section", { class: "panel stack" },
      h("div", {}, h("h1", {}, atTable ? "Race at a real table" : "Race the champions"), h("p", { class: "quiet" }, atTable
        ? "You play on your own board, and Pitwall drives the other cars with its own cards and dice. Tell it where your cars end up, and move its cars as it says."
        : "Pick a circuit and your rivals. You see where each choice lands before you make it, and a coach is at hand.")),
      tabs, form),
    stored.length > 0 && h("section", { class: "panel" }, h("h2", {}, "Your seasons and races"), h("ul", { class: "listed" }, stored)));
}
