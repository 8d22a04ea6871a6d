import { api } from "./api.js";
import { advicePanel } from "./coach.js";
import { instructions } from "./companion.js";
import { capital, fill, h, keyHint, warn } from "./dom.js";
import { actions, gauges } from "./panels.js";

/** The keys that pick, in turn, a group or a card, and then a choice within a group. */
const [DIGITS, LETTERS] = ["1234567890", "asdfghjkl"];

/** Reports whether a list has every name of a part, as often. @param {string[]} list @param {string[]} part */
const holds = (list, part) => part.every((name) => part.filter((n) => n === name).length <= list.filter((n) => n === name).length);

/**
 * The panel of the person on the screen. It knows no rule: it only narrows the server's list of choices down to one.
 * @param {Table} table
 * @param {NonNullable<Seen["decision"]>} decision
 */
export function decisionPanel(table, { prompt, choices }) {
  const { state, track } = table;
  const hand = state.hand ?? [];
  const byCards = choices.filter((choice) => choice.by_cards);
  const listed = choices.filter((choice) => !choice.by_cards);
  const groups = [...new Set(listed.map((choice) => choice.group))].filter(Boolean);
  const panel = h("div");

  let picked = hand.map((card) => Boolean(card.held));
  let group = groups.length === 1 ? groups[0] : "";
  /** @type {Choice | undefined} */
  let marked;
  /** @type {Advice | undefined} */
  let advice;

  const pickedNames = () => hand.filter((_, i) => picked[i]).map((card) => card.name);
  const chosen = () => marked ?? byCards.find((choice) => (choice.cards ?? []).length === pickedNames().length && holds(choice.cards ?? [], pickedNames()));

  /** @param {Choice} choice */
  function choose(choice) {
    const wanted = [...((choice.by_cards && choice.cards) || [])];
    picked = hand.map((card) => Boolean(wanted.includes(card.name) && wanted.splice(wanted.indexOf(card.name), 1)) || Boolean(card.held));
    [marked, group] = [choice.by_cards ? undefined : choice, choice.group];
    draw();
  }

  /** A group opens on its choice that costs least to read. @param {string} name */
  const openGroup = (name) => choose(listed.filter((choice) => choice.group === name).reduce((a, b) => (b.note.length < a.note.length ? b : a)));

  /** @param {Card} card @param {number} i */
  function cardOf(card, i) {
    const look = { class: card.name.length > 1 ? "card wordy" : "card", "data-name": card.name };
    const face = [h("b", {}, card.face), card.name.length > 1 && card.title !== card.face && h("span", {}, card.title), h("small", {}, card.note)];
    if (byCards.length === 0) return h("div", look, face);
    const fits = picked[i] ? !card.held : byCards.some((choice) => holds(choice.cards ?? [], [...pickedNames(), card.name]));
    const toggle = () => ((picked[i] = !picked[i]), (marked = undefined), draw());
    return h("button", { ...look, "data-key": `card ${i}`, "data-shortcut": DIGITS[i], "aria-pressed": picked[i], disabled: !fits, onclick: toggle }, face, DIGITS[i] && keyHint(DIGITS[i]));
  }

  /** @param {Choice} choice @param {number} i */
  function choiceButton(choice, i) {
    const key = (byCards.length > 0 || groups.length > 1 ? LETTERS : DIGITS)[i];
    return h("button", { "data-key": `choice ${choices.indexOf(choice)}`, "data-shortcut": key, "aria-pressed": choice === chosen(), onclick: () => choose(choice) },
      h("span", {}, key && keyHint(key), choice.label), h("small", {}, choice.risk && "⚠ ", choice.note));
  }

  async function advise() {
    const choice = chosen();
    try {
      advice = await api(`races/${table.id}/advice?revision=${state.revision}&also=${choice ? choices.indexOf(choice) : ""}`);
      draw();
      panel.querySelector(".tips")?.scrollIntoView({ block: "nearest" });
    } catch (error) {
      warn(error);
    }
  }

  function draw() {
    const [choice, own] = [chosen(), state.cars[state.on_turn]];
    const shown = listed.filter((other) => other.group === group || !other.group);
    const scrolled = panel.querySelector(".choices")?.scrollTop ?? 0;
    fill(panel,
      h("div", { class: "row apart" },
        h("div", {}, h("h2", { tabindex: -1 }, table.people.length > 1 && `${table.names[state.on_turn]}: `, prompt), h("small", {}, capital(own.where))),
        gauges(own)),
      byCards.length > 0 && h("div", { class: "hand" }, hand.map(cardOf)),
      groups.length > 1 && h("div", { class: "row tabs" }, groups.map((name, i) =>
        h("button", { "data-key": name, "data-shortcut": DIGITS[i], "aria-pressed": name === group, onclick: () => openGroup(name) }, DIGITS[i] && keyHint(DIGITS[i]), name))),
      shown.length > 0 && h("div", { class: "choices" }, shown.map(choiceButton)),
      byCards.length === 0 && hand.length > 0 && h("div", { class: "hand shown", "aria-label": "Your hand" }, hand.map(cardOf)),
      table.companion && instructions(table),
      advice && advicePanel(advice, choices, choice, choose),
      h("div", { class: "commit" },
        choice?.by_cards && h("p", { class: choice.risk ? "outcome risky" : "outcome", "aria-live": "polite" }, choice.risk && "⚠ ", capital(choice.note)),
        actions(table, choice?.by_cards ? choice.label : "Confirm", choice && (() => table.send("moves", { steps: [choice.action, ...(choice.then ?? [])] })),
          !table.companion && h("button", { "data-key": "c", "data-shortcut": "c", onclick: advise }, "Coach", keyHint("C")))));
    panel.querySelector(".choices")?.scrollTo(0, scrolled);
    const routes = group ? shown.flatMap((other) => (other.lands ?? []).map((place) => ({ place, pick: () => choose(other) }))) : [];
    track.preview(choice?.lands ?? [], Boolean(choice?.risk), routes);
  }

  draw();
  return panel;
}
