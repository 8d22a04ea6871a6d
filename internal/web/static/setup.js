import { api } from "./api.js";
import { capital, commitButton, field, fill, h, select, warn } from "./dom.js";
import { documentField } from "./uploads.js";

const SEATS = 6;

/** @param {string[]} names @returns {[string, string][]} */
const named = (names) => names.map((name) => [name, name === "usa" ? "USA" : name.split("-").map(capital).join(" ")]);

/** @param {Menu} menu @param {string[]} runs @param {boolean} atTable */
function seatFields(menu, runs, atTable) {
  /** @type {[string, string][]} */
  const rivals = menu.levels.filter((level) => !atTable || !level.driver.startsWith("search")).map((level) => [level.driver, level.label]);
  /** @type {[string, string][]} */
  const trained = runs.map((run) => [`run:${run}`, run]);
  const usual = atTable ? ["table", "table", "champion", "champion", "", ""] : ["human", "automa:1", "automa:2", "automa:3", "racer", "champion"];
  return Array.from({ length: SEATS }, (_, seat) => {
    /** @type {[string, string]} */
    const person = atTable ? ["table", "A person"] : ["human", "You"];
    const driver = select(seat === 0 ? [person] : [...(atTable ? [person] : []), ...rivals, ...trained, ["", "Nobody"]], usual[seat]);
    const name = h("input", { value: `Player ${seat + 1}`, maxlength: 40, "aria-label": `Name for seat ${seat + 1}` });
    const follow = () => (name.hidden = driver.value !== "table");
    driver.addEventListener("change", follow);
    follow();
    const element = field(`Seat ${seat + 1}`, driver);
    element.append(name);
    return { element, read: () => ({ driver: driver.value, name: name.hidden ? driver.selectedOptions[0].text : name.value }) };
  });
}

/** @param {Menu} menu @param {string[]} runs @param {boolean} atTable */
function raceForm(menu, runs, atTable) {
  const generated = `random:${1 + Math.floor(Math.random() * 9999)}`;
  const circuit = documentField("Circuit", menu.name, "circuit", [...named(menu.circuits), [generated, "A new one, generated"]], "usa");
  const rules = documentField("Rules", menu.name, "ruleset", named(menu.rules));
  const laps = h("input", { type: "number", min: 1, max: 20, placeholder: "as usual" });
  const garage = select([["", "As in the rules"], ...named(menu.garages?.slice(1) ?? [])]);
  const [draft, weather] = [h("input", { type: "checkbox" }), h("input", { type: "checkbox" })];
  draft.addEventListener("change", () => (garage.value ||= draft.checked ? "mixed" : ""));
  const seats = seatFields(menu, runs, atTable);
  const start = h("button", { class: "primary" }, "Start the race");

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    start.disabled = true;
    try {
      const { id } = await api("races", {
        game: menu.name, circuit: circuit.list.value, rules: rules.list.value, laps: Number(laps.value),
        garage: garage.value, draft: draft.checked, weather: weather.checked, seats: seats.map((seat) => seat.read()).filter((seat) => seat.driver),
      });
      location.hash = `/race?id=${id}`;
    } catch (error) {
      warn(error);
      start.disabled = false;
    }
  }

  const modules = menu.garages && [field("Garage", garage), h("label", { class: "check" }, draft, "Draft the upgrades"), h("label", { class: "check" }, weather, "Weather")];
  return h("form", { class: "stack", onsubmit: submit },
    h("div", { class: "fields" }, circuit.elements, rules.elements, field("Laps", laps)),
    modules && h("div", { class: "fields" }, modules),
    h("div", { class: "fields seats" }, seats.map((seat) => seat.element)),
    start);
}

/** @param {Home["races"][number]} race */
function storedRace(race) {
  const remove = () => confirm(`Delete this race of ${race.title}?`) && api(`races/${race.id}`, undefined, "DELETE").then(() => item.remove(), warn);
  const item = h("li", { class: "row apart" },
    h("span", {}, h("a", { href: `#/race?id=${race.id}` }, capital(race.title)), " ", h("small", {}, `${race.over ? "finished" : "unfinished"}, from ${new Date(race.started).toLocaleString()}`)),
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
  const races = home.races.filter((race) => race.companion === atTable);
  return h("div", { class: "stack narrow" },
    h("section", { class: "panel stack" },
      h("div", {}, h("h1", {}, atTable ? "Race at a real table" : "Race the champions"), h("p", { class: "quiet" }, atTable
        ? "You play on your own board, and Pitwall drives the other cars with its own cards and dice. Tell it where your cars end up, and move its cars as it says."
        : "Pick a circuit and your rivals. You see where each choice lands before you make it, and a coach is at hand.")),
      tabs, form),
    races.length > 0 && h("section", { class: "panel" }, h("h2", {}, "Your races"), h("ul", { class: "listed" }, races.map(storedRace))));
}
