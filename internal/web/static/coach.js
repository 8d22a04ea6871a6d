// What the coach says: advice on a decision, and the review of a race.
import { api } from "./api.js";
import { capital, fill, h, warn } from "./dom.js";
import { ordinal } from "./panels.js";

/** The races that a player's progress shows. */
const RECENT = 12;

/** @param {Worth} worth */
const worthText = ({ places, spaces }) =>
  Math.abs(places) < 0.005 ? `${Math.abs(spaces).toFixed(1)} spaces` : `${Math.abs(places).toFixed(2)} places (${Math.abs(spaces).toFixed(1)} spaces)`;

/** @param {Worth} luck */
const luckText = (luck) => `${(luck.places || luck.spaces) >= 0 ? "gave" : "cost"} ${worthText(luck)}`;

/** @param {Choice} choice */
const titleOf = ({ group, label }) => (group && group !== label ? `${group}: ${label}` : label);

/**
 * @param {Advice} advice @param {Choice[]} choices
 * @param {Choice | undefined} chosen @param {(choice: Choice) => void} choose
 */
export function advicePanel({ place, tips }, choices, chosen, choose) {
  /** @param {Worth} loss */
  const cost = (loss) => (loss.places || loss.spaces ? `Loses ${worthText(loss)}` : "About as good");
  return h("div", { class: "choices tips" },
    tips.map(({ choice, reason, loss }, i) => h("button", { "data-key": `tip ${choice}`, "aria-pressed": choices[choice] === chosen, onclick: () => choose(choices[choice]) },
      h("span", {}, h("b", {}, i === 0 ? "The coach's pick" : cost(loss)), ": ", titleOf(choices[choice])), h("small", {}, capital(reason)))),
    h("small", {}, `After its pick, expect place ${place.toFixed(1)} on average, if all drive like the champion.`));
}

/** @param {Outing[]} outings One person's. */
function progress(outings) {
  const recent = outings.slice(-RECENT);
  const worst = Math.max(1, ...recent.map(({ rate }) => rate));
  return recent.length > 1 && h("div", {}, h("h2", {}, "Error rate, race by race"), h("ol", { class: "listed outings" }, recent.map(({ id, title, started, rate, grade }) => h("li", {},
    h("a", { href: `#/race?id=${id}` }, `${title}, ${new Date(started).toLocaleDateString()}`), h("meter", { max: worst, value: rate }), h("small", {}, `${rate.toFixed(2)}, ${grade}`)))));
}

/** @param {string} id @param {Review} review @param {Outing[]} outings */
function reviewOf(id, { name, expected, place, lost, luck, rate, grade, slips, breaks }, outings) {
  const link = (/** @type {Moment} */ { round, turn }) => h("a", { href: `#/watch?race=${id}&turn=${turn}` }, round ? `Round ${round}` : "Before the start");
  return h("div", { class: "stack review" },
    h("div", {}, h("h2", {}, name === "You" ? "Your race: skill and luck" : `${name}: skill and luck`),
      h("p", {}, `From that grid a champion expects place ${expected.toFixed(1)}, and this race ended ${ordinal(place)}. Over the race, decisions lost ${lost.spaces.toFixed(1)} spaces. Cards, dice and traffic ${luckText({ places: 0, spaces: luck.spaces })}.`),
      h("p", {}, "The error rate is ", h("b", {}, `${rate.toFixed(2)} spaces a turn`), `: ${grade}.`)),
    slips?.length ? h("ol", { class: "listed" }, slips.map((slip) => h("li", {}, link(slip), `: ${slip.played} lost ${worthText(slip.loss)}.`,
      h("br"), h("small", {}, `${capital(slip.where)}. Better was ${slip.better}: ${slip.reason}.`)))) : h("p", {}, "No decision clearly lost anything."),
    h("ol", { class: "listed" }, (breaks ?? []).map((moment) => h("li", {}, link(moment), `: luck ${luckText(moment.luck)}.`))),
    progress(outings.filter((outing) => outing.name === name)));
}

/** @param {string} id */
export function reviewPanel(id) {
  const panel = h("div", { class: "stack" }, h("p", { class: "quiet" }, "The coach is going over your race…"));
  api(`races/${id}/review`).then(async (/** @type {Review[] | null} */ reviews) => {
    const outings = await api("progress");
    fill(panel, (reviews ?? []).map((review) => reviewOf(id, review, outings)));
  }).catch(warn);
  return panel;
}
