// Every element is built here, and text is only ever set as text.

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, any>} attributes Those whose names start with "on" are listeners.
 * @param {(Child | Child[])[]} children
 * @returns {E}
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") || (value !== false && value !== undefined)) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces the children, and gives the keyboard's focus back to the one with the same data-key.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  element.replaceChildren(...children.flat().filter((child) => child || child === 0).map((child) => (child instanceof Node ? child : String(child))));
  const same = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (same instanceof HTMLElement) same.focus({ preventScroll: true });
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, any>} attributes
 * @param {...(Child | Child[])} children
 */
export const h = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, any>} attributes
 * @param {...(Child | Child[])} children
 */
export const svg = (tag, attributes = {}, ...children) => build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * A button that commits something. The second click of a double click could land on the next decision's, so it does not count.
 * @param {Record<string, any>} attributes
 * @param {Child | Child[]} label
 * @param {() => void} commit
 */
export const commitButton = (attributes, label, commit) =>
  h("button", { type: "button", ...attributes, onclick: (/** @type {MouseEvent} */ event) => event.detail > 1 || commit() }, label);

/**
 * @param {[string, string][]} options Values with their labels.
 * @param {string} [chosen]
 */
export const select = (options, chosen) => h("select", {}, options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)));

/** @param {string} label @param {Element} control */
export function field(label, control) {
  control.setAttribute("aria-label", label);
  return h("label", {}, label, control);
}

/** A checkbox within its label. @param {string} label @param {Record<string, any>} attributes */
export function checkbox(label, attributes = {}) {
  const input = h("input", { type: "checkbox", ...attributes });
  return { input, element: h("label", { class: "check" }, input, label) };
}

/** @param {unknown} error Or nothing, to clear the last. */
export function warn(error = "") {
  const alert = /** @type {HTMLElement} */ (document.getElementById("alert"));
  alert.textContent = error instanceof Error ? error.message : String(error);
  alert.hidden = !alert.textContent;
}

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} share */
export const percent = (share) => `${(100 * share).toFixed(1)}%`;

/** Shipped names with their labels. @param {string[]} names @returns {[string, string][]} */
export const named = (names) => names.map((name) => [name, name === "usa" ? "USA" : name.split("-").map(capital).join(" ")]);

/** The key that does what its button does. It shows only where there is a keyboard. @param {string | number} key */
export const keyHint = (key) => h("kbd", { "aria-hidden": true }, key);
