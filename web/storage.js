// The game's files, in the browser's local storage. Each character of a stored string is one byte of a file.

import { warn } from "./page.js";

/** Other pages of the same site share the storage. */
const PREFIX = "dragons-hollow/";

/**
 * The changes that the browser would not keep, with null for a removal. They last until the page is closed.
 * @type {Map<string, string | null>}
 */
const unkept = new Map();
let hasWarned = false;

/**
 * Does something with the storage, or tells the player once that it cannot be done and returns nothing.
 * @template T
 * @param {(storage: Storage) => T} use
 * @returns {T | undefined}
 */
function attempt(use) {
  try {
    return use(localStorage);
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    if (!hasWarned) {
      hasWarned = true;
      warn(
        `${isFull ? "This browser's storage is full" : "This browser does not let the game store anything"}, ` +
          "so what you do now lasts only until you close the page. To keep it, download it from Files in the menu.",
      );
    }
    return undefined;
  }
}

/** @returns {string[]} */
export function names() {
  const keys = attempt(Object.keys) ?? [];
  const kept = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  return [...new Set([...kept, ...unkept.keys()])].filter((name) => unkept.get(name) !== null);
}

/**
 * @param {string} name
 * @returns {Uint8Array<ArrayBuffer> | undefined}
 */
export function read(name) {
  const text = unkept.has(name) ? unkept.get(name) : attempt((storage) => storage.getItem(PREFIX + name));
  return typeof text === "string" ? new Uint8Array(text.length).map((_, nth) => text.charCodeAt(nth)) : undefined;
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 * @returns {boolean} Whether the file will outlast the page.
 */
export function write(name, bytes) {
  const text = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  unkept.set(name, text);
  attempt((storage) => {
    storage.setItem(PREFIX + name, text);
    unkept.delete(name);
  });
  return !unkept.has(name);
}

/**
 * Removes a file for the game, which does so once it has written the work elsewhere. While anything that it wrote is
 * unkept, the stored file is therefore only hidden.
 * @param {string} name
 */
export function remove(name) {
  unkept.set(name, null);
  if ([...unkept.values()].every((text) => text === null)) {
    removeForGood(name);
  }
}

/** @param {string} name */
export function removeForGood(name) {
  unkept.delete(name);
  attempt((storage) => storage.removeItem(PREFIX + name));
}
