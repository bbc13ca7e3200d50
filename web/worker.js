// What a worker runs. `workers.js` sends it each job.

import { initSync, serveJob } from "./hollow.js";

/** @param {MessageEvent<{ program: WebAssembly.Module, name: string, bytes: Uint8Array }>} message */
onmessage = ({ data }) => {
  initSync({ module: data.program });
  serveJob(data.name, data.bytes);
  postMessage({ isDone: true });
};
