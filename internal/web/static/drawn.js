import { checkbox, field, h, select } from "./dom.js";

/**
 * Lets people at a table enter what they drew from their own box. Unless they do, Pitwall draws.
 * @param {Question[] | null} questions
 */
export function drawnFields(questions) {
  const lists = (questions ?? []).map(({ options }) => select([["", "Pick one"], ...options.map(({ value, label }) => /** @type {[string, string]} */ ([value, label]))]));
  const fields = h("div", { class: "fields", hidden: true }, lists.map((list, i) => field(questions?.[i].label ?? "", list)));
  const own = checkbox("We draw the weather and the tokens ourselves", {
    onchange() {
      fields.hidden = !own.input.checked;
      for (const list of lists) list.required = own.input.checked;
    },
  });
  return { element: h("div", { hidden: lists.length === 0 }, own.element, fields), read: () => (own.input.checked ? lists.map((list) => list.value) : []) };
}
