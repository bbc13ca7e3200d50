// Downloads the game, and starts it or says why it cannot start.

import { listenForCodes } from "./codes.js";
import { listenForFiles } from "./files.js";
import { listenForGamepads } from "./gamepads.js";
import init, { openWindow } from "./hollow.js";
import { element, fail, listenToThePage } from "./page.js";
import { listenForTheFirstClick } from "./speaker.js";
import { listenToOtherTabs } from "./storage.js";
import { keepForOffline } from "./updates.js";
import { keepWorkerScripts, setProgram } from "./workers.js";

const FIRST_BYTE_OF_GZIP = 0x1f;

/**
 * The program is gzipped by `scripts/web` and unpacked here, so that it is small whatever the server does. Some
 * servers, such as itch.io's, have the browser unpack it first.
 * @returns {Promise<WebAssembly.Module>}
 */
async function downloadProgram() {
  const response = await fetch("hollow.bin");
  if (!response.ok || !response.body) {
    throw new Error(`the server answered ${response.status}`);
  }
  const bar = element("progress", HTMLProgressElement);
  const size = Number(response.headers.get("Content-Length"));
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, next) {
      received += chunk.length;
      if (size > 0) {
        bar.value = received / size;
      }
      next.enqueue(chunk);
    },
  });
  const [glance, body] = response.body.pipeThrough(counter).tee();
  const reader = glance.getReader();
  const isPacked = (await reader.read()).value?.[0] === FIRST_BYTE_OF_GZIP;
  reader.cancel().catch(() => {});
  const unpacked = isPacked ? body.pipeThrough(new DecompressionStream("gzip")) : body;
  return WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
}

async function start() {
  if (!document.createElement("canvas").getContext("webgl2")) {
    return fail("The game needs WebGL2, which this browser lacks or has turned off. Try another browser.");
  }
  let program;
  try {
    [program] = await Promise.all([downloadProgram(), keepWorkerScripts()]);
  } catch (cause) {
    return fail("The game could not be downloaded. Check your connection, and reload the page.", cause);
  }
  element("status", HTMLElement).textContent = "Starting...";
  setProgram(program);
  await init({ module_or_path: program });
  listenToThePage();
  listenForFiles();
  listenToOtherTabs();
  listenForGamepads();
  listenForCodes();
  listenForTheFirstClick();
  void keepForOffline();
  openWindow(new URLSearchParams(location.search).get("log") ?? "");
}

start().catch((cause) => fail("The game could not start.", cause));
