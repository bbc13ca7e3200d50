// The list of the player's files, and the ways by which a file comes into the browser and leaves it.

import { element, focusTheGame, wake } from "./page.js";
import * as storage from "./storage.js";

/** A browser gives a second download a name such as `progress (1).ron`. */
const SAVED_STATE = /^(settings|progress|history|run)(?: ?\(\d+\))?\.ron$/i;
/** This is past what the game accepts, so it need see no more of a file in order to refuse it. */
const MOST_BYTES = 32 << 20;

/** @type {string | undefined} */
let openedLevel;
/** @type {(name: string, bytes: Uint8Array) => string | undefined} */
let problemWith;

/** @returns {string | undefined} */
export function takeOpenedLevel() {
  const level = openedLevel;
  openedLevel = undefined;
  return level;
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * @param {string} label
 * @param {string} name
 * @param {() => void} action
 * @returns {HTMLButtonElement}
 */
function fileButton(label, name, action) {
  const button = document.createElement("button");
  button.textContent = label;
  button.ariaLabel = `${label} ${name}`;
  button.onclick = action;
  return button;
}

/**
 * @param {string} name
 * @returns {HTMLLIElement}
 */
function fileRow(name) {
  const row = document.createElement("li");
  row.appendChild(document.createElement("span")).textContent = name;
  const lastPart = name.slice(name.lastIndexOf("/") + 1);
  // The game holds its progress and its run in memory too, and would only write them again.
  if (!SAVED_STATE.test(name)) {
    const remove = () => {
      if (confirm(`Delete ${name} from this browser?`)) {
        storage.removeForGood(name);
        showFiles();
      }
    };
    row.append(fileButton("Delete", name, remove));
  }
  row.append(fileButton("Download", name, () => download(lastPart, storage.read(name) ?? new Uint8Array())));
  return row;
}

/** @param {string} [problem] */
export function showFiles(problem = "") {
  const names = storage.names().filter((name) => !name.startsWith("drafts/"));
  const rows = names.sort().map(fileRow);
  element("file-list", HTMLElement).replaceChildren(...(rows.length > 0 ? rows : ["There are none yet."]));
  element("file-problem", HTMLElement).textContent = problem;
  element("files", HTMLDialogElement).showModal();
}

/**
 * Returns a name among the player's levels that is free, or that already has these very bytes.
 * @param {string} name
 * @param {Uint8Array} bytes
 * @returns {string}
 */
function placeForLevel(name, bytes) {
  for (let copy = 1; ; copy++) {
    const place = `levels/${copy === 1 ? name : name.replace(/(\.[^.]*)?$/, `-${copy}$1`)}`;
    const there = storage.read(place);
    if (!there || there.join() === bytes.join()) {
      return place;
    }
  }
}

/**
 * A level joins the player's own and is opened. Any other file replaces its namesake, if the player agrees.
 * @param {Iterable<File>} files
 */
async function openFiles(files) {
  const problems = [];
  let hasReplacedState = false;
  for (const file of [...files]) {
    const bytes = new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());
    const state = SAVED_STATE.exec(file.name)?.[1]?.toLowerCase();
    const name = state ? `${state}.ron` : placeForLevel(file.name, bytes);
    const problem = problemWith(name, bytes);
    if (problem) {
      problems.push(`${file.name} cannot be opened: ${problem}`);
    } else if (!state) {
      storage.write(name, bytes);
      openedLevel = name;
    } else if (!storage.read(name) || confirm(`Replace the ${state} in this browser with ${file.name}?`)) {
      if (storage.write(name, bytes)) {
        hasReplacedState = true;
      } else {
        problems.push(`${file.name} cannot be opened, because this browser will not store it.`);
      }
    }
  }
  if (hasReplacedState) {
    if (problems.length > 0) {
      alert(problems.join("\n"));
    }
    // The game reads these files only when it starts.
    location.reload();
  } else if (problems.length > 0) {
    showFiles(problems.join("\n"));
  } else {
    element("files", HTMLDialogElement).close();
    wake();
  }
}

/** @param {typeof problemWith} check */
export function listenForFiles(check) {
  problemWith = check;
  /** @param {Iterable<File>} files */
  const open = (files) => openFiles(files).catch((cause) => showFiles(`That cannot be read: ${cause}`));
  const chooser = element("chooser", HTMLInputElement);
  element("open", HTMLElement).onclick = () => chooser.click();
  chooser.onchange = () => open(chooser.files ?? []).then(() => (chooser.value = ""));
  element("files", HTMLElement).onclose = focusTheGame;
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    event.preventDefault();
    void open(event.dataTransfer?.files ?? []);
  };
}
