import { api } from "./api.js";
import { capital, commitButton, fill, h, percent, warn } from "./dom.js";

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
  /** @type {Tip[]} */
  let tips = [];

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
  function cardButton(card, i) {
    const fits = picked[i] ? !card.held : byCards.some((choice) => holds(choice.cards ?? [], [...pickedNames(), card.name]));
    const toggle = () => ((picked[i] = !picked[i]), (marked = undefined), draw());
    return h("button", { class: card.name.length > 1 ? "card wordy" : "card", "data-name": card.name, "data-key": `card ${i}`, "data-digit": byCards.length > 0, "aria-pressed": picked[i], disabled: !fits, onclick: toggle },
      h("b", {}, card.face), h("small", {}, card.note));
  }

  /** @param {Choice} choice @param {string} note @param {string} key */
  const choiceButton = (choice, note, key) =>
    h("button", { "data-key": `${key} ${choice.action}`, "data-digit": key === "choice" && byCards.length + groups.length === 0, "aria-pressed": choice === chosen(), onclick: () => choose(choice) },
      h("span", {}, key === "tip" && choice.group !== choice.label && choice.group && `${choice.group}: `, choice.label), h("small", {}, choice.risk && "⚠ ", note));

  const advise = () => api(`races/${table.id}/tips`).then((given) => ((tips = given), draw()), warn);

  function draw() {
    const choice = chosen();
    const shown = listed.filter((other) => other.group === group);
    fill(panel,
      h("h2", { tabindex: -1 }, prompt),
      h("p", { class: "quiet" }, capital(state.cars[state.on_turn].where)),
      hand.length > 0 && h("div", { class: byCards.length > 0 ? "hand" : "hand shown" }, hand.map(cardButton)),
      groups.length > 1 && h("div", { class: "row tabs" }, groups.map((name) => h("button", { "data-key": name, "data-digit": true, "aria-pressed": name === group, onclick: () => openGroup(name) }, name))),
      shown.length > 0 && h("div", { class: "choices" }, shown.map((other) => choiceButton(other, other.note, "choice"))),
      h("p", { class: choice?.risk ? "outcome risky" : "outcome", "aria-live": "polite" }, choice?.risk && "⚠ ", capital(choice?.note ?? "")),
      h("div", { class: "row" },
        commitButton({ class: "primary", "data-key": "go", disabled: !choice }, choice?.by_cards ? choice.label : "Confirm", () => table.send("moves", { action: choice?.action })),
        commitButton({ "data-key": "u", disabled: !state.can_undo }, "Undo", () => table.send("undo")),
        h("button", { "data-key": "c", onclick: advise }, "Coach")),
      tips.length > 0 && h("div", { class: "choices tips" }, tips.flatMap((tip) => choices.filter((other) => other.action === tip.action)
        .map((other) => choiceButton(other, `wins ${percent(tip.win)}, picked ${Math.round(100 * tip.liking)}%`, "tip")))),
      h("ul", { class: "quiet" }, (state.notes ?? []).map((note) => h("li", {}, note))));
    const routes = group ? shown.flatMap((other) => (other.lands ?? []).map((place) => ({ place, pick: () => choose(other) }))) : [];
    track.preview(choice?.lands ?? [], Boolean(choice?.risk), routes);
  }

  draw();
  return panel;
}
