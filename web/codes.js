// Codes: one that is copied becomes a link to this page, and one comes in by such a link or by being pasted.

import { element, focusTheGame, wake } from "./page.js";

/** @type {string | undefined} */
let linked;
/** @type {string | undefined} */
let pasted;
let isPasteWanted = false;
let isCopied = false;

/**
 * @param {string} preface
 * @param {string | undefined} code
 */
export async function copyCode(preface, code) {
  const link = preface + (code === undefined ? "" : new URL(`#${code}`, location.href).href);
  try {
    await navigator.clipboard.writeText(link);
    isCopied = true;
    wake();
  } catch {
    // A page that is not served securely has no clipboard, and one in a frame may be denied it.
    const field = element("link-text", HTMLTextAreaElement);
    field.value = link;
    element("link", HTMLDialogElement).showModal();
    field.select();
  }
}

/** @returns {boolean} Whether a code has reached the clipboard since this was last asked. */
export function takeCopied() {
  const wasCopied = isCopied;
  isCopied = false;
  return wasCopied;
}

/** The game hears of the key before or after the page is given the text, so each is kept until the next key. */
export function askForPaste() {
  isPasteWanted = true;
  wake();
}

/** @returns {string | undefined} */
export function takePasted() {
  const text = linked ?? (isPasteWanted ? pasted : undefined);
  if (text !== undefined) {
    linked = pasted = undefined;
  }
  return text;
}

function followTheLink() {
  // The address has escapes for the spaces and line ends of a code that was wrapped, and a code has no use for any.
  linked = location.hash.slice(1).replaceAll(/%[0-9a-f]{2}/gi, "") || undefined;
  // The link is followed once. Left in the address, it would take the player away from their own game at each reload.
  history.replaceState(null, "", location.pathname + location.search);
  wake();
}

export function listenForCodes() {
  element("link", HTMLElement).onclose = focusTheGame;
  followTheLink();
  addEventListener("hashchange", followTheLink);
  const forget = () => {
    pasted = undefined;
    isPasteWanted = false;
  };
  addEventListener("keydown", forget, { capture: true });
  addEventListener("paste", (event) => {
    pasted = event.clipboardData?.getData("text/plain") ?? "";
    wake();
  });
}
