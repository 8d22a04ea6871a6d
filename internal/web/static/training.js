import { Refusal, api, keepUp } from "./api.js";
import { chart, short } from "./chart.js";
import { capital, fill, h, percent } from "./dom.js";

/** The list searches the folder, so it is fetched only at every so many looks at the curves. */
const LIST_EVERY = 4;
/** As many as there are colours. */
const MOST_OVERLAID = 8;

/** The title of each chart that has one curve for a run, by the curve's name. */
const PLAIN_CHARTS = {
  mean_rounds: "Rounds to finish, in training", steps_per_second: "Steps a second", policy_loss: "Policy loss", value_loss: "Value loss",
  entropy: "Entropy", kl: "KL divergence of an update",
};

/** @param {number} count */
const inWords = (count) => ["", "one", "two", "three", "four", "five", "six", "seven", "eight"][count] ?? String(count);

/** @param {number} seconds */
const duration = (seconds) => (seconds < 100 ? `${Math.round(seconds)} s` : seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`);

/** @param {Run} run */
function howFar(run) {
  const share = run.state !== "finished" && run.spent > 0 ? `, ${Math.floor(100 * run.spent)}% of its budget` : "";
  return `${short(run.steps)} steps in ${duration(run.seconds)}${share}`;
}

/** @param {Run} run */
const score = (run) => run.wins.map(({ against, rate }) => `${percent(rate)} against ${run.rivals > 1 ? `${run.rivals} × ` : ""}${against}`).join(", ");

/** @param {Run} run */
const badge = (run) => h("b", { class: `state ${run.state}` }, capital(run.state));

/** @param {Run} run */
function status(run) {
  return h("div", { class: "run-status" },
    h("p", {}, h("b", {}, run.name), " ", badge(run), " ", howFar(run)),
    run.spent > 0 && h("progress", { value: run.spent, "aria-label": `The budget of ${run.name}` }),
    run.state === "stopped" && h("small", {}, "It goes on if you run pitwall train --resume with its folder as --out."));
}

/** @param {Curve} curve @returns {[number, number][]} */
const pointsOf = ({ name, points }) => (name.startsWith("win_rate_") ? points.map(([x, y]) => [x, 100 * y]) : points);

/** One run's scores share a chart, with a curve for each bot. @param {RunWithCurves} run */
function scoreCharts(run) {
  const titles = { win_rate_: `Wins against ${run.rivals ? `${inWords(run.rivals)} of ` : ""}each bot, in per cent`, rounds_: "Rounds to finish, against each" };
  return Object.entries(titles).map(([prefix, title]) => ({
    title, lines: run.curves.filter(({ name }) => name.startsWith(prefix)).map((curve, colour) => ({ name: curve.name.slice(prefix.length), colour, points: pointsOf(curve) })),
  }));
}

/** @param {RunWithCurves[]} runs */
function charts(runs) {
  const fieldsDiffer = runs.some((run) => run.rivals !== runs[0].rivals);
  /** @param {string} name @param {string} title */
  const overlay = (name, title) => ({
    title, lines: runs.flatMap((run, colour) => run.curves.filter((curve) => curve.name === name).map((curve) => ({
      name: runs.length === 1 ? "" : fieldsDiffer && run.rivals ? `${run.name} (${run.rivals + 1} cars)` : run.name, colour, points: pointsOf(curve),
    }))),
  });
  const names = [...new Set(runs.flatMap((run) => run.curves.map(({ name }) => name)))];
  /** @param {string} prefix @param {(bot: string) => string} title */
  const forEachBot = (prefix, title) => names.filter((name) => name.startsWith(prefix)).map((name) => overlay(name, title(name.slice(prefix.length))));
  const scores = runs.length === 1 ? scoreCharts(runs[0])
    : [...forEachBot("win_rate_", (bot) => `Wins against ${bot}, in per cent`), ...forEachBot("rounds_", (bot) => `Rounds to finish, ${bot === "alone" ? bot : `against ${bot}`}`)];
  const steps = Math.max(1, ...runs.map((run) => run.steps));
  return [...scores, ...Object.entries(PLAIN_CHARTS).map(([name, title]) => overlay(name, title))].map(({ title, lines }) => lines.length > 0 && chart(title, lines, steps));
}

/** @param {string[]} names */
const linkTo = (names) => `#/training?${new URLSearchParams(names.map((name) => ["run", name]))}`;

/** @param {URLSearchParams} query @param {AbortSignal} left */
export async function trainingPage(query, left) {
  const [board, statuses, list] = [h("div", { class: "columns" }), h("div", { class: "stack" }), h("div", { class: "runs" })];
  /** With none named, the page follows the first of the list: a live one, if there is any. */
  let named = query.getAll("run").slice(0, MOST_OVERLAID);
  /** @type {{ runs: Run[], cut_short: boolean }} */
  let found = await api("runs");
  let [drawn, looks] = ["", 0];
  const shown = () => (named.length > 0 ? named : found.runs.slice(0, 1).map(({ name }) => name));

  /** @param {string} name */
  function toggle(name) {
    named = shown().includes(name) ? shown().filter((other) => other !== name) : [...shown(), name];
    history.replaceState(null, "", linkTo(named));
    drawn = "";
    return refresh();
  }

  /** @param {Run} run */
  function row(run) {
    const isShown = shown().includes(run.name);
    const box = { type: "checkbox", checked: isShown, disabled: shown().length === (isShown ? 1 : MOST_OVERLAID), "data-key": run.name, "aria-label": `Overlay ${run.name}` };
    return h("li", {},
      h("label", { class: "check" }, h("input", { ...box, onchange: () => toggle(run.name) })),
      h("span", {}, h("a", { href: linkTo([run.name]) }, run.name), " ", badge(run),
        h("small", {}, [capital(run.game), new Date(run.updated).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }), howFar(run)].filter(Boolean).join(" · ")),
        h("small", {}, run.fault ?? (run.wins.length > 0 && `Wins ${score(run)}`))));
  }

  /** @param {string} run @returns {Promise<RunWithCurves | string>} */
  const fetchRun = (run) => api(`curves?${new URLSearchParams({ run })}`).catch((error) => (error instanceof Refusal ? `${capital(error.message)}.` : Promise.reject(error)));

  async function refresh() {
    const asked = shown().join();
    const answers = await Promise.all(shown().map(fetchRun));
    const runs = answers.filter((answer) => typeof answer !== "string");
    const now = JSON.stringify([answers, found]);
    if (now === drawn || asked !== shown().join()) return;
    drawn = now;
    fill(statuses, answers.map((answer) => (typeof answer === "string" ? h("p", { class: "fault", role: "alert" }, answer) : status(answer))),
      answers.length === 0 && h("p", { class: "quiet" }, found.cut_short ? "No run was found so far." : "There is no run in this folder yet. Start one with pitwall train, and it shows here."));
    fill(board, runs.length > 0 && charts(runs));
    const scrolled = list.querySelector("ul")?.scrollTop ?? 0;
    fill(list, found.runs.length > 0 && [h("h2", {}, "Runs ", h("small", {}, "tick several to overlay them")), h("ul", { class: "listed" }, found.runs.map((run) => row(runs.find(({ name }) => name === run.name) ?? run)))],
      found.cut_short && h("small", {}, "This folder is too large or deep to search in full. For a run that is missing, start pitwall serve nearer to it."));
    list.querySelector("ul")?.scrollTo(0, scrolled);
  }

  await refresh();
  keepUp(async () => {
    if (++looks % LIST_EVERY === 0) found = await api("runs");
    await refresh();
  }, left);
  return h("div", { class: "stack" }, h("section", { class: "panel training" }, h("div", {}, h("h1", {}, "Training"), statuses), list), board);
}
