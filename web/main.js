// Downloads the game, and starts it or says why it cannot start.

import { listenForCodes } from "./codes.js";
import { listenForFiles } from "./files.js";
import init, { openWindow, problemWith } from "./hollow.js";
import { element, fail, listenToThePage } from "./page.js";
import { listenForTheFirstClick } from "./speaker.js";
import { setProgram } from "./workers.js";

/**
 * The program is gzipped by `scripts/web` and unpacked here, so that it is small whatever the server does.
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
  const unpacked = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
}

async function start() {
  if (!document.createElement("canvas").getContext("webgl2")) {
    return fail("The game needs WebGL2, which this browser lacks or has turned off. Try another browser.");
  }
  let program;
  try {
    program = await downloadProgram();
  } catch (cause) {
    return fail("The game could not be downloaded. Check your connection, and reload the page.", cause);
  }
  element("status", HTMLElement).textContent = "Starting...";
  setProgram(program);
  await init({ module_or_path: program });
  listenToThePage();
  listenForFiles(problemWith);
  listenForCodes();
  listenForTheFirstClick();
  openWindow(new URLSearchParams(location.search).get("log") ?? "");
}

start().catch((cause) => fail("The game could not start.", cause));
