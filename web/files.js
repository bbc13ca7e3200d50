// The list of the player's files, and the ways by which a file comes into the browser and leaves it.

import { element, focusTheGame, wake } from "./page.js";
import * as storage from "./storage.js";

/** This is past what the game accepts, so it need see no more of a file in order to refuse it. */
const MOST_BYTES = (64 << 20) + 1;

/** @type {string[]} */
const openedFiles = [];
let wishesToSave = false;

/** @returns {string[]} */
export function takeOpenedFiles() {
  return openedFiles.splice(0);
}

/** @returns {boolean} */
export function takeWishToSave() {
  const wished = wishesToSave;
  wishesToSave = false;
  return wished;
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
  // The game holds its progress and its runs in memory too, and would only write them again.
  if (name.startsWith("levels/")) {
    const remove = () => {
      if (confirm(`Delete ${name} from this browser?`)) {
        storage.remove(name);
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
  const names = storage.names("").filter((name) => !name.startsWith("drafts/"));
  const rows = names.sort().map(fileRow);
  element("file-list", HTMLElement).replaceChildren(...(rows.length > 0 ? rows : ["There are none yet."]));
  element("file-problem", HTMLElement).textContent = problem;
  element("files", HTMLDialogElement).showModal();
}

/**
 * Hands the files to the game, which tells each by what it holds.
 * @param {Iterable<File>} files
 */
async function openFiles(files) {
  const names = [];
  for (const file of [...files]) {
    names.push(storage.hold(file.name, new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer())));
  }
  openedFiles.push(...names);
  element("files", HTMLDialogElement).close();
  wake();
}

export function listenForFiles() {
  element("save-everything", HTMLElement).onclick = () => {
    wishesToSave = true;
    element("files", HTMLDialogElement).close();
    wake();
  };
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
