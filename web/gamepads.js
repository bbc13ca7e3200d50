// A browser tells of a gamepad's buttons only when it is asked, and a resting game does not ask. So the page does.

import { wake } from "./page.js";

/** A stick that is tilted further than this is being touched. */
const TOUCHING_TILT = 0.3;
const MILLISECONDS_BETWEEN_LOOKS = 16;

let isWatching = false;

/**
 * @param {Gamepad} pad
 * @returns {boolean}
 */
function isTouched(pad) {
  // The first four axes are the sticks. Any others may be triggers, which rest at one end.
  const sticks = pad.axes.slice(0, 4);
  return pad.buttons.some((button) => button.pressed) || sticks.some((tilt) => Math.abs(tilt) > TOUCHING_TILT);
}

/**
 * Looks again and again, for as long as any gamepad is connected. It uses a timer because waking the game from
 * an animation frame makes winit cancel its own, so that a held button would stop the game.
 */
function watch() {
  const pads = navigator.getGamepads().filter((pad) => pad !== null);
  if (pads.some(isTouched)) {
    wake();
  }
  isWatching = pads.length > 0;
  if (isWatching) {
    setTimeout(watch, MILLISECONDS_BETWEEN_LOOKS);
  }
}

export function listenForGamepads() {
  addEventListener("gamepadconnected", () => {
    if (!isWatching) {
      watch();
    }
  });
}
