// Keeps a folder of Emscripten's file system, which is in memory, in localStorage. That is the one store whose writes
// are finished when the call returns, so a tab may be closed at once.
//
// Stored format, version 1: an item for each file or folder, with the key "manx1:GAME:PATH". GAME is URI-encoded, and a
// folder's PATH ends in a slash. The value has one character, from U+0000 to U+00FF, for each byte.

/** String.fromCharCode takes only so many arguments. */
const MANX_BYTES_A_CALL = 8192;

/**
 * `stored` has, for each path in the store, the stamp that its file had then.
 * @typedef {{prefix: string, stored: Map<string, string>}} ManxSaveFolder
 */

const manxSaves = {
  /** @type {Map<string, ManxSaveFolder>} */
  folders: new Map(),

  /**
   * @param {string} root
   * @param {string} game
   */
  open(root, game) {
    if (this.folders.has(root)) return;
    const folder = { prefix: `manx1:${encodeURIComponent(game)}:`, stored: new Map() };
    this.folders.set(root, folder);
    this.restore(root, folder);
  },

  /**
   * The stamp of everything in a folder, by path, each folder before what is in it.
   * @param {string} path
   * @param {Map<string, string>} stamps
   */
  scan(path, stamps = new Map()) {
    const { object } = linked.files().analyzePath(path);
    if (!object || !object.isFolder) return stamps;
    for (const name of linked.files().readdir(path)) {
      if (name === "." || name === "..") continue;
      const entry = `${path}/${name}`;
      const { mode, ino, size, mtime } = linked.files().lstat(entry);
      if (linked.files().isFile(mode)) stamps.set(entry, `${ino} ${size} ${Number(mtime)}`);
      else if (linked.files().isDir(mode)) this.scan(entry, stamps.set(`${entry}/`, ""));
    }
    return stamps;
  },

  /**
   * @param {string} start
   * @returns {string[]} None if the browser blocks the store, which `commit` reports.
   */
  keysFrom(start) {
    try {
      return Object.keys(localStorage).filter((key) => key.startsWith(start));
    } catch {
      return [];
    }
  },

  /**
   * @param {string} root
   * @param {ManxSaveFolder} folder
   */
  restore(root, folder) {
    for (const key of this.keysFrom(`${folder.prefix}${root}/`)) {
      const path = key.slice(folder.prefix.length);
      const bytes = Uint8Array.from(localStorage.getItem(key) ?? "", (character) => character.charCodeAt(0));
      try {
        linked.files().mkdirTree(path.slice(0, path.lastIndexOf("/")));
        if (!path.endsWith("/")) linked.files().writeFile(path, bytes);
      } catch {
        console.warn(`${path}: the stored item cannot be a file, and is left out`);
      }
    }
    folder.stored = this.scan(root);
  },

  /** @param {string} path */
  encode(path) {
    const bytes = path.endsWith("/") ? new Uint8Array() : linked.files().readFile(path);
    let text = "";
    for (let at = 0; at < bytes.length; at += MANX_BYTES_A_CALL)
      text += String.fromCharCode(...bytes.subarray(at, at + MANX_BYTES_A_CALL));
    return text;
  },

  /**
   * Adds before it removes, so that a file which is being renamed cannot be lost.
   * @param {string} root
   * @returns {string} Empty, or why the changes could not be stored and have been undone.
   */
  commit(root) {
    const folder = /** @type {ManxSaveFolder} */ (this.folders.get(root));
    const stamps = this.scan(root);
    const changed = [...stamps.keys()].filter((path) => folder.stored.get(path) !== stamps.get(path));
    try {
      for (const path of changed) localStorage.setItem(folder.prefix + path, this.encode(path));
      for (const path of folder.stored.keys()) if (!stamps.has(path)) localStorage.removeItem(folder.prefix + path);
      folder.stored = stamps;
      return "";
    } catch (error) {
      for (const path of changed.reverse()) linked.files()[path.endsWith("/") ? "rmdir" : "unlink"](path);
      this.restore(root, folder);
      const isFull = /** @type {Error} */ (error).name === "QuotaExceededError";
      return isFull ? "the browser's storage for this site is full" : "the browser lets this site store nothing";
    }
  },
};
