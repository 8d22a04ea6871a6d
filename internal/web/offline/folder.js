// The file system that Go's os package calls in a browser: the part of Node's fs that its syscall package uses.
// All is held in memory, and store.js keeps what lies under HOME.

export const HOME = "/home/";
const constants = { O_WRONLY: 1, O_RDWR: 2, O_CREAT: 64, O_EXCL: 128, O_TRUNC: 512, O_APPEND: 1024, O_DIRECTORY: 65536 };
const [STDERR, FILE_MODE, FOLDER_MODE] = [2, 0o100600, 0o40700];

/** @typedef {{ data: Uint8Array | null, modified: number }} Entry A folder has no data. */

/** @param {string} code @returns {never} */
function fail(code) {
  throw Object.assign(new Error(code), { code });
}

/** @param {string} path */
function resolve(path) {
  const parts = [];
  for (const part of path.split("/")) {
    if (part === "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return `/${parts.join("/")}`;
}

/** @param {string} path */
const parentOf = (path) => resolve(`${path}/..`);

export class Folder {
  /** @type {Map<string, Entry>} */
  entries = new Map(["/", "/tmp", resolve(HOME)].map((path) => [path, { data: null, modified: 0 }]));
  /** The paths under HOME that were written or removed since they were last stored. @type {Set<string>} */
  changed = new Set();
  /** @type {Map<number, { path: string, entry: Entry, flags: number, position: number }>} */
  #open = new Map();
  #lastDescriptor = STDERR;
  /** @type {WeakMap<Entry, number>} */
  #inodes = new WeakMap();
  #lastInode = 0;

  /** Takes these as all that lies under HOME. @param {[string, Entry][]} entries */
  load(entries) {
    for (const path of this.entries.keys()) if (path.startsWith(HOME)) this.entries.delete(path);
    for (const [path, entry] of entries) this.entries.set(path, entry);
    this.changed.clear();
  }

  /** @param {string} path @param {Entry | null} entry Null to remove it. */
  #set(path, entry) {
    if (entry) this.entries.set(path, entry);
    else this.entries.delete(path);
    if (path.startsWith(HOME)) this.changed.add(path);
  }

  /** @param {string} path */
  #find = (path) => this.entries.get(path) ?? fail("ENOENT");
  /** @param {number} descriptor */
  #file = (descriptor) => this.#open.get(descriptor) ?? fail("EBADF");
  /** @param {string} path */
  #children = (path) => [...this.entries.keys()].filter((other) => other !== "/" && parentOf(other) === path);

  /** @param {string} path @param {Entry} entry */
  #place(path, entry) {
    if (this.#find(parentOf(path)).data) fail("ENOTDIR");
    this.#set(path, entry);
    return entry;
  }

  /** @param {Entry} entry */
  #describe(entry) {
    const { data, modified } = entry;
    if (!this.#inodes.has(entry)) this.#inodes.set(entry, ++this.#lastInode);
    return {
      dev: 1, ino: this.#inodes.get(entry), mode: data ? FILE_MODE : FOLDER_MODE, nlink: 1, uid: 0, gid: 0, rdev: 0, size: data?.length ?? 0, blksize: 4096, blocks: 0,
      atimeMs: modified, mtimeMs: modified, ctimeMs: modified, isDirectory: () => !data,
    };
  }

  /** Replaces an open file's bytes with a copy of another size. @param {number} descriptor @param {number} size */
  #resize(descriptor, size) {
    const { path, entry } = this.#file(descriptor);
    const data = new Uint8Array(size);
    data.set((entry.data ?? fail("EISDIR")).subarray(0, size));
    Object.assign(entry, { data, modified: Date.now() });
    if (this.entries.get(path) === entry) this.#set(path, entry);
    return data;
  }

  /** The calls whose first argument is a path. @type {Record<string, (path: string, ...rest: any[]) => unknown>} */
  #byPath = {
    open: (path, flags) => {
      if (flags & constants.O_EXCL && this.entries.has(path)) fail("EEXIST");
      const entry = this.entries.get(path) ?? (flags & constants.O_CREAT ? this.#place(path, { data: new Uint8Array(), modified: Date.now() }) : fail("ENOENT"));
      if (entry.data && flags & constants.O_DIRECTORY) fail("ENOTDIR");
      this.#open.set(++this.#lastDescriptor, { path, entry, flags, position: 0 });
      if (flags & constants.O_TRUNC) this.#resize(this.#lastDescriptor, 0);
      return this.#lastDescriptor;
    },
    stat: (path) => this.#describe(this.#find(path)),
    lstat: (path) => this.#describe(this.#find(path)),
    readlink: (path) => this.#find(path) && fail("EINVAL"),
    chmod: (path) => void this.#find(path),
    readdir: (path) => this.#children(path).map((child) => child.slice(child.lastIndexOf("/") + 1)),
    mkdir: (path) => void (this.entries.has(path) ? fail("EEXIST") : this.#place(path, { data: null, modified: Date.now() })),
    unlink: (path) => (this.#find(path).data ? this.#set(path, null) : fail("EISDIR")),
    rmdir: (path) => (this.#find(path).data ? fail("ENOTDIR") : this.#children(path).length > 0 ? fail("ENOTEMPTY") : this.#set(path, null)),
    rename: (path, to) => {
      const entry = this.#find(path);
      if (!entry.data) fail("EXDEV"); // nothing renames a folder
      this.#place(resolve(to), entry);
      if (resolve(to) !== path) this.#set(path, null);
    },
  };

  /** @type {Record<string, (descriptor: number, ...rest: any[]) => unknown>} */
  #byDescriptor = {
    close: (descriptor) => void this.#open.delete(descriptor),
    fstat: (descriptor) => this.#describe(this.#file(descriptor).entry),
    fsync: () => {},
    fchmod: () => {},
    ftruncate: (descriptor, size) => void this.#resize(descriptor, size),
    read: (descriptor, buffer, offset, length, position) => {
      const file = this.#file(descriptor);
      const from = position ?? file.position;
      const bytes = (file.entry.data ?? fail("EISDIR")).subarray(from, from + length);
      buffer.set(bytes, offset);
      if (position === null) file.position += bytes.length;
      return bytes.length;
    },
    write: (descriptor, buffer, offset, length, position) => {
      const bytes = buffer.subarray(offset, offset + length);
      if (descriptor <= STDERR) return (console.warn(new TextDecoder().decode(bytes)), length);
      const file = this.#file(descriptor);
      const size = file.entry.data?.length ?? 0;
      const from = file.flags & constants.O_APPEND ? size : (position ?? file.position);
      this.#resize(descriptor, Math.max(size, from + length)).set(bytes, from);
      if (position === null) file.position = from + length;
      return length;
    },
  };

  /**
   * The calls as Go makes them, each with a callback at its end.
   * @param {(path: string) => Promise<Uint8Array> | undefined} fetchMissing May supply a file when it is first opened.
   */
  asNodeFs(fetchMissing) {
    /** @param {(...args: any[]) => unknown} call */
    const withCallback = (call) => (/** @type {any[]} */ ...args) => {
      const callback = args.pop();
      let result;
      try {
        result = call(...args);
      } catch (error) {
        return callback(error);
      }
      return callback(null, result);
    };
    const calls = Object.fromEntries([
      ...Object.entries(this.#byPath).map(([name, call]) => [name, withCallback((path, ...rest) => call(resolve(path), ...rest))]),
      ...Object.entries(this.#byDescriptor).map(([name, call]) => [name, withCallback(call)]),
    ]);
    /** @param {string} path @param {any[]} rest */
    const open = (path, ...rest) => {
      const coming = this.entries.has(path) ? undefined : fetchMissing(path);
      if (!coming) return calls.open(path, ...rest);
      return coming.then((data) => (this.entries.set(path, { data, modified: 0 }), calls.open(path, ...rest)));
    };
    return { ...calls, open, constants };
  }
}
