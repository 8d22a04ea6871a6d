import { api, inBrowser, save } from "./api.js";
import { capital, commitButton, field, fill, h, warn } from "./dom.js";
import { installPanel } from "./install.js";
import { filePicker } from "./uploads.js";

/** @param {OwnFile} file @param {() => void} changed */
function ownRow({ game, kind, name }, changed) {
  const route = `own/${game}/${kind}/${encodeURIComponent(name)}`;
  return h("li", { class: "row apart" },
    h("span", {}, kind === "circuit" ? h("a", { href: `#/editor?${new URLSearchParams({ game, from: `own:${name}` })}` }, name) : name, " ", h("small", {}, `${capital(game)} ${kind}`)),
    h("span", {},
      h("button", { onclick: () => save(route).catch(warn) }, "Download"),
      commitButton({}, "Delete", () => confirm(`Delete ${name}? Races that were started with it go on.`) && api(route, undefined, "DELETE").then(changed, warn))));
}

/** @param {Imported} result */
function importedText({ added, known, differing }) {
  const kept = differing.length > 0 ? ` Left as they are here, since the backup's differ: ${differing.join(", ")}.` : "";
  return `Files added or brought up to date: ${added}. Here already: ${known}.${kept}`;
}

export async function filesPage() {
  const [own, outcome] = [h("div"), h("p", { role: "status" })];
  async function list() {
    /** @type {OwnFile[]} */
    const files = await api("own");
    fill(own, files.length > 0 ? h("ul", { class: "listed own-files" }, files.map((file) => ownRow(file, list)))
      : h("p", { class: "quiet" }, "There are none yet. What you upload for a race, or save in the editor, is kept here."));
  }
  const picker = filePicker(async (contents, name) => {
    fill(outcome);
    fill(outcome, importedText(await api(`backup?${new URLSearchParams({ name })}`, contents)));
    await list();
  });
  await list();
  return h("div", { class: "stack narrow" },
    h("section", { class: "panel stack" }, h("h1", {}, "Your races and files"),
      h("p", { class: "quiet" }, inBrowser
        ? "They are kept in this browser alone, and clearing its data deletes them. Export them as a backup, or to go on with them on another device."
        : "They are kept in .pitwall, in the folder that is served. A zip of that folder can be imported in the app on a phone, and its export here."),
      inBrowser && h("button", { onclick: () => save("backup").catch(warn) }, "Export everything"),
      field("Import a backup", picker), outcome),
    h("section", { class: "panel" }, h("h2", {}, "Your circuits and rules"), own),
    inBrowser && installPanel());
}
