// The game's files, in the browser's local storage. Each character of a stored string is one byte of a file.

import { wake, warn } from "./page.js";

/** Other pages of the same site share the storage. */
const PREFIX = "dragons-hollow/";

/**
 * The files that the player has opened. The game reads them as it does any other, and copies those that it keeps.
 * @type {Map<string, Uint8Array<ArrayBuffer>>}
 */
const opened = new Map();
let hasChanged = false;
let hasAskedToPersist = false;
let hasWarned = false;

/**
 * A storage that may not be read counts as empty.
 * @template T
 * @param {(storage: Storage) => T} use
 * @returns {T | undefined}
 */
function ifAllowed(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/**
 * Lists the stored files whose names begin so.
 * @param {string} start
 * @returns {string[]}
 */
export function names(start) {
  const keys = ifAllowed(Object.keys) ?? [];
  return keys.filter((key) => key.startsWith(PREFIX + start)).map((key) => key.slice(PREFIX.length));
}

/**
 * @param {string} name
 * @returns {boolean}
 */
export function has(name) {
  return opened.has(name) || Boolean(ifAllowed((storage) => PREFIX + name in storage));
}

/**
 * @param {string} name
 * @returns {Uint8Array<ArrayBuffer> | undefined}
 */
export function read(name) {
  const text = ifAllowed((storage) => storage.getItem(PREFIX + name));
  return typeof text === "string"
    ? new Uint8Array(text.length).map((_, nth) => text.charCodeAt(nth))
    : opened.get(name);
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 * @returns {string | undefined} Why the file is not stored, if it is not.
 */
export function write(name, bytes) {
  try {
    localStorage.setItem(PREFIX + name, Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    const cause = isFull ? "this browser's storage is full" : "this browser does not let the game store anything";
    if (!hasWarned) {
      hasWarned = true;
      warn(`What you do now lasts only until you close the page, because ${cause}. To keep it, use Save everything.`);
    }
    return cause;
  }
  askToPersist();
  return undefined;
}

/** @param {string} name */
export function remove(name) {
  ifAllowed((storage) => storage.removeItem(PREFIX + name));
}

/**
 * Holds a file in memory, in a folder of its own, and returns the name by which the game can read it.
 * @param {string} fileName
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @returns {string}
 */
export function hold(fileName, bytes) {
  const name = `opened/${opened.size}/${fileName}`;
  opened.set(name, bytes);
  return name;
}

/** A browser may erase a site's storage unless it is asked not to. Safari does so even then, but not an app's. */
function askToPersist() {
  if (hasAskedToPersist) {
    return;
  }
  hasAskedToPersist = true;
  navigator.storage?.persist?.().catch(() => {});
  const isSafariTab = navigator.vendor.startsWith("Apple") && !matchMedia("(display-mode: standalone)").matches;
  if (isSafariTab) {
    warn(
      "Safari erases a site's files after a week without a visit. To keep yours, add the game to your Home Screen " +
        "or Dock, and take them there with Save everything.",
    );
  }
}

/** @returns {boolean} Whether another tab has changed a file since this was last asked. */
export function takeChange() {
  const hadChanged = hasChanged;
  hasChanged = false;
  return hadChanged;
}

export function listenToOtherTabs() {
  addEventListener("storage", () => {
    hasChanged = true;
    wake();
  });
}
