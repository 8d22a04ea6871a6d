import { api, keepUp } from "./api.js";
import { commitButton, field, fill, h, select, warn } from "./dom.js";
import { drawnFields } from "./drawn.js";
import { badge, ordinal } from "./panels.js";

/** @param {Season} season */
function standingsTable({ standings, races, next }) {
  const row = (/** @type {Total} */ { seat, name, colour, points, places, scores, cards }, /** @type {number} */ i) => h("tr", {},
    h("td", {}, i + 1),
    h("th", { scope: "row" }, h("span", { class: "row apart" }, badge(seat, colour), h("span", {}, name, cards && h("small", {}, cards.join(", "))))),
    (places ?? []).map((place, race) => h("td", {}, place ? ordinal(place) : "out", h("small", {}, `+${scores?.[race]}`))),
    h("td", {}, h("b", {}, points)));
  return h("div", { class: "wide" }, h("table", { class: "totals" },
    h("tr", {}, h("th"), h("th", {}, "Driver"), races.slice(0, next).map(({ title }, race) => h("th", { title }, `R${race + 1}`)), h("th", {}, "Points")),
    standings.map(row)));
}

/** The form for a race that was played without the app. @param {Season} season @param {(result: object) => void} enter */
function resultForm({ standings, upgrades }, enter) {
  /** @type {[string, string][]} */
  const places = standings.map((_, i) => [String(i + 1), ordinal(i + 1)]);
  const lines = standings.toSorted((a, b) => a.seat - b.seat).map(({ seat, name, holds_cards }) => ({
    seat, name,
    place: select([["", "Did not finish"], ...places]),
    upgrade: holds_cards && upgrades ? select([["", "None"], ...upgrades.map((card) => /** @type {[string, string]} */ ([card.name, card.title]))]) : null,
  }));
  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    const placed = lines.filter(({ place }) => place.value).sort((a, b) => Number(a.place.value) - Number(b.place.value));
    if (placed.some(({ place }, i) => Number(place.value) !== i + 1)) return warn("Give each place once, from first on.");
    enter({ order: placed.map(({ seat }) => seat), upgrades: lines.map(({ upgrade }) => upgrade?.value ?? "") });
  }
  return h("details", {}, h("summary", {}, "Enter a race that you played without the app"),
    h("form", { class: "stack", onsubmit: submit },
      lines.map(({ name, place, upgrade }) => h("div", { class: "fields" }, field(`${name}: place`, place), upgrade && field(`${name}: upgrade drafted`, upgrade))),
      h("button", {}, "Enter the result")));
}

/** @param {URLSearchParams} query @param {AbortSignal} left */
export async function seasonPage(query, left) {
  const id = encodeURIComponent(query.get("id") ?? "");
  const page = h("div", { class: "stack narrow season" });
  let shown = "";

  /** @param {Season} season */
  function nextRace(season) {
    const [{ title, about, begun }, drawn] = [season.races[season.next], drawnFields(season.questions)];
    /** @param {Event} event */
    function start(event) {
      event.preventDefault();
      const wait = h("p", { role: "status" }, "The rivals are getting ready. An automa may need a minute for a new race.");
      /** @type {Element} */ (event.target).append(wait);
      api(`seasons/${id}/races`, { next: season.next, answers: drawn.read() }).then((race) => (location.hash = `/race?id=${race.id}`), warn).finally(() => wait.remove());
    }
    const giveUp = () => confirm("Give this race up? Its moves are deleted.") && api(`races/${id}-${season.next + 1}`, undefined, "DELETE").then(refresh, warn);
    return h("section", { class: "panel stack" },
      h("div", {}, h("h2", {}, `Race ${season.next + 1} of ${season.races.length}: ${title}`), about && h("p", { class: "quiet" }, about)),
      h("form", { class: "stack", onsubmit: start }, !begun && drawn.element,
        h("div", { class: "row" }, h("button", { class: "primary" }, begun ? "Go on with the race" : "Start the race"), begun && season.companion && commitButton({}, "Give it up", giveUp))),
      season.companion && !begun && resultForm(season, (result) => step("results", season, result)));
  }

  /** @param {string} route @param {Season} season @param {object} more */
  const step = (route, { next }, more = {}) => api(`seasons/${id}/${route}`, { next, ...more }).then((now) => (warn(), show(now)), warn);

  /** @param {Season} season */
  function show(season) {
    if (shown === (shown = JSON.stringify(season))) return;
    const { title, races, next, standings, can_retract } = season;
    fill(page,
      h("section", { class: "panel stack" }, h("h1", {}, title),
        next === races.length && h("h2", { class: "champion" }, standings[0].name === "You" ? "You are the champion!" : `${standings[0].name} is the champion.`),
        standingsTable(season),
        can_retract && commitButton({}, "Take back the last result", () => step("retract", season))),
      next < races.length && nextRace(season),
      h("section", { class: "panel" }, h("h2", {}, "The calendar"), h("ol", { class: "listed" }, races.map((race, i) => h("li", {},
        `${i + 1}. `, race.begun ? h("a", { href: `#/race?id=${id}-${i + 1}` }, race.title) : race.title, " ", h("small", {}, race.entered ? "entered by hand" : race.about))))));
  }

  const refresh = () => api(`seasons/${id}`).then(show);
  await refresh();
  keepUp(refresh, left);
  return page;
}
