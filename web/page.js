// The page around the canvas: its messages, and which keys it leaves to the browser.

/** The game has other keys for these, so it never hears them. */
const BROWSERS_KEYS = ["F1", "F5", "F11"];
/** With these alone, the browser would scroll, search or leave the canvas. */
const GAMES_KEYS = /^(Arrow.*|Page.*|Home|Tab|Backspace|F2| |\/|')$/;
/** With Ctrl or Cmd, these save, undo and redo. */
const GAMES_SHORTCUTS = /^[szy]$/i;
const FAULT = "The game has stopped on a fault of its own. What it saved is safe: reload the page to go on.";

let wakeTheGame = () => {};
let hasFailed = false;
let hasDrawn = false;
// A page never opens on the full screen, whatever the settings say.
let hasLeftFullScreen = true;

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) {
    throw new Error(`the page has no ${id}`);
  }
  return found;
}

/**
 * Covers the game with the reason why it cannot go on. Only the first reason is shown, since others follow from it.
 * @param {string} words
 * @param {unknown} [cause]
 */
export function fail(words, cause) {
  if (hasFailed) {
    return;
  }
  hasFailed = true;
  if (document.fullscreenElement) {
    void document.exitFullscreen();
  }
  element("status", HTMLElement).textContent = cause ? `${words}\n\n${cause}` : words;
  element("progress", HTMLElement).hidden = true;
  element("cover", HTMLElement).hidden = false;
}

/**
 * Shows something that the player should know, while the game goes on.
 * @param {string} words
 */
export function warn(words) {
  const warning = element("warning", HTMLElement);
  element("warning-words", HTMLElement).textContent = words;
  warning.hidden = false;
  element("dismiss", HTMLElement).onclick = () => {
    warning.hidden = true;
    focusTheGame();
  };
}

/** @param {string} message */
export function reportPanic(message) {
  console.error(message);
  if ("document" in globalThis) {
    fail(FAULT, message);
  } else {
    postMessage({ panic: message });
  }
}

export function frameDrawn() {
  if (!hasDrawn && !hasFailed) {
    hasDrawn = true;
    element("cover", HTMLElement).hidden = true;
    focusTheGame();
  }
}

export function focusTheGame() {
  element("game", HTMLElement).focus();
}

/** @param {() => void} wake */
export function onWake(wake) {
  wakeTheGame = wake;
}

/** A resting game draws no frames, and notices nothing, until this is called. */
export function wake() {
  if (!hasFailed) {
    wakeTheGame();
  }
}

/** @returns {boolean} */
export function isApple() {
  return /Mac|iPhone|iPad/.test(navigator.userAgent);
}

/** @returns {boolean} */
export function isATouchScreen() {
  return matchMedia("(pointer: coarse)").matches;
}

export function hasFullScreen() {
  return Boolean(document.fullscreenEnabled);
}

/** @returns {boolean} */
export function takeLeftFullScreen() {
  const hadLeft = hasLeftFullScreen;
  hasLeftFullScreen = false;
  return hadLeft;
}

/** @param {KeyboardEvent} event */
function shareKey(event) {
  if (BROWSERS_KEYS.includes(event.key)) {
    event.stopPropagation();
  } else if (event.ctrlKey || event.metaKey) {
    if (GAMES_SHORTCUTS.test(event.key)) {
      event.preventDefault();
    }
  } else if (event.altKey && (!isApple() || event.key.startsWith("Arrow"))) {
    // On a Mac, Option with a letter types a character, and is no shortcut.
    event.stopPropagation();
  } else if (GAMES_KEYS.test(event.key) && !(event.key === "Tab" && event.shiftKey)) {
    event.preventDefault();
  }
}

export function listenToThePage() {
  const canvas = element("game", HTMLCanvasElement);
  canvas.parentElement?.addEventListener("keydown", shareKey, { capture: true });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextlost", () =>
    fail("The browser has taken the graphics away from the game. Reload the page to go on."),
  );
  // An exception that passes through the game leaves it in the middle of a frame, as a panic does.
  addEventListener("error", ({ error }) => {
    if (/hollow\.js|wasm/.test(error?.stack ?? "")) {
      fail(FAULT, error);
    }
  });
  document.addEventListener("fullscreenchange", () => {
    hasLeftFullScreen = !document.fullscreenElement;
    wake();
  });
}
