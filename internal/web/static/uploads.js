import { Refusal, api } from "./api.js";
import { field, h, select, warn } from "./dom.js";

const UPLOAD = "upload";
/** As the server's limit. */
const MOST_MEGABYTES = 32;

/**
 * A file input that reads its file at once and then forgets it, so that the same file can be picked again once it is corrected.
 * @param {(contents: Blob, name: string) => Promise<unknown>} take
 */
export function filePicker(take) {
  const input = h("input", { type: "file" });
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (!file) return;
    warn();
    try {
      if (file.size > MOST_MEGABYTES << 20) throw new Error(`${file.name} is larger than the limit of ${MOST_MEGABYTES} MB.`);
      const contents = new Blob([await file.arrayBuffer()]);
      input.value = "";
      await take(contents, file.name);
    } catch (error) {
      input.value = "";
      warn(error);
    }
  });
  return input;
}

/**
 * Checks a file and keeps it among the user's own. It asks before it replaces another of that name.
 * @param {string} game @param {OwnFile["kind"]} kind @param {string} name @param {Blob} contents
 * @returns {Promise<OwnFile | null>} Null if the user would not replace it.
 */
export async function keep(game, kind, name, contents) {
  const route = `own/${game}/${kind}?${new URLSearchParams({ name })}`;
  try {
    return await api(route, contents);
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 409)) throw error;
    return confirm(`${error.message} Replace it?`) ? api(`${route}&replace`, contents) : null;
  }
}

/**
 * A choice among what ships and the user's own files, which ends with an upload.
 * The list's value is a shipped name, or own: and a file's name. A form cannot be sent while a file is awaited.
 * @param {string} label @param {string} game @param {OwnFile["kind"]} kind
 * @param {[string, string][]} options
 * @param {string} [chosen]
 */
export function documentField(label, game, kind, options, chosen) {
  const [list, own] = [select(options, chosen), h("optgroup", { label: "Your own" }, h("option", { value: UPLOAD }, "Upload a file…"))];
  list.append(own);
  /** @param {string} name */
  function offer(name) {
    const value = `own:${name}`;
    if (![...list.options].some((option) => option.value === value)) own.lastElementChild?.before(h("option", { value }, name));
    return value;
  }
  /** @param {string} value */
  function choose(value) {
    list.value = value;
    list.dispatchEvent(new Event("change", { bubbles: true }));
  }
  const input = filePicker(async (contents, name) => {
    const kept = await keep(game, kind, name, contents);
    if (kept) choose(offer(kept.name));
  });
  const picker = field(`${label} file`, input);
  picker.hidden = true;
  list.addEventListener("change", () => (picker.hidden = !(input.required = list.value === UPLOAD)));
  if (chosen?.startsWith("own:")) list.value = offer(chosen.slice("own:".length));
  api("own").then((/** @type {OwnFile[]} */ files) => files.filter((file) => file.game === game && file.kind === kind).forEach((file) => offer(file.name)), warn);
  return { elements: [field(label, list), picker], list };
}
