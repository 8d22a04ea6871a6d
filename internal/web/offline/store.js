// Keeps a Folder in IndexedDB. Tabs share it as servers share a folder: each takes in the others' changes before a request.

/** The database's version. Its one table maps each path to an Entry, and REVISION to a count of the commits. */
const VERSION = 1;
const [TABLE, REVISION] = ["files", "revision"];

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const resultOf = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

export class Store {
  #database;
  #folder;
  #revision = -1;

  /** @param {IDBDatabase} database @param {import("./folder.js").Folder} folder */
  constructor(database, folder) {
    this.#database = database;
    this.#folder = folder;
  }

  /** @param {string} name @param {import("./folder.js").Folder} folder */
  static async open(name, folder) {
    const opening = indexedDB.open(name, VERSION);
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE);
    const database = await resultOf(opening);
    database.onversionchange = () => database.close();
    return new Store(database, folder);
  }

  /** Reads the folder again if another tab has changed it. */
  async refresh() {
    const table = this.#database.transaction(TABLE).objectStore(TABLE);
    const revision = (await resultOf(table.get(REVISION))) ?? 0;
    if (revision === this.#revision) return;
    const everyPath = IDBKeyRange.bound("/", "0", false, true); // "0" is the character after "/"
    const [paths, entries] = await Promise.all([resultOf(table.getAllKeys(everyPath)), resultOf(table.getAll(everyPath))]);
    this.#folder.load(paths.map((path, i) => [String(path), entries[i]]));
    this.#revision = revision;
  }

  /** Stores all of the folder's changes or, if it throws, none. */
  async commit() {
    const { changed, entries } = this.#folder;
    if (changed.size === 0) return;
    const transaction = this.#database.transaction(TABLE, "readwrite");
    const table = transaction.objectStore(TABLE);
    const done = new Promise((resolve) => (transaction.oncomplete = transaction.onabort = resolve));
    if (((await resultOf(table.get(REVISION))) ?? 0) !== this.#revision) throw new Error("another tab made a change at the same moment");
    for (const path of changed) {
      if (entries.has(path)) table.put(entries.get(path), path);
      else table.delete(path);
    }
    changed.clear();
    table.put(++this.#revision, REVISION);
    if ((await done).type === "abort") throw transaction.error ?? new Error("the browser gave up");
  }
}
