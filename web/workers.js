// Long work, such as a search, is done in workers. Each runs its own copy of the program, one job at a time.

import { wake, warn } from "./page.js";

/** A worker takes a moment to start, so this many are kept for the next job. */
const MOST_IDLE = 2;
const IMPORTED_SCRIPT = /from ["']\.\/([\w-]+\.js)["']/;

/** @typedef {{ result?: Uint8Array, percent?: number, isDone?: boolean, panic?: string }} Report */
/** @typedef {{ worker?: Worker, result?: Uint8Array, percent: number }} Job */

/** @type {WebAssembly.Module} */
let program;
let workerScript = "";
/** @type {Worker[]} */
const idle = [];
/** @type {Map<number, Job>} */
const jobs = new Map();
let lastId = 0;

/** @param {WebAssembly.Module} compiled */
export function setProgram(compiled) {
  program = compiled;
}

/**
 * Takes a copy of a worker's scripts. A worker would otherwise fetch them anew, and by then there may be no network,
 * or a later release whose scripts do not fit this program.
 */
export async function keepWorkerScripts() {
  /** @type {Map<string, Promise<string>>} */
  const copies = new Map();
  /**
   * Returns the address of a script's copy, which imports only other copies.
   * @param {string} name
   * @returns {Promise<string>}
   */
  const copy = async (name) => {
    const response = await fetch(name);
    if (!response.ok) {
      throw new Error(`the server answered ${response.status}`);
    }
    const parts = (await response.text()).split(IMPORTED_SCRIPT);
    const linked = parts.map(async (part, nth) => (nth % 2 === 0 ? part : `from "${await copyOnce(part)}"`));
    return URL.createObjectURL(new Blob(await Promise.all(linked), { type: "text/javascript" }));
  };
  /** @param {string} name */
  const copyOnce = (name) => copies.get(name) ?? copies.set(name, copy(name)).get(name);
  workerScript = await copy("worker.js");
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 * @returns {number}
 */
export function startJob(name, bytes) {
  const worker = idle.pop() ?? new Worker(workerScript, { type: "module" });
  /** @type {Job} */
  const job = { worker, percent: 0 };
  /** @param {string} cause */
  const giveUp = (cause) => {
    worker.terminate();
    warn(`Something that the game was working out has failed (${cause}). Go back, and try again.`);
  };
  worker.onerror = (error) => giveUp(error.message ?? "its script could not be started");
  worker.onmessage = (/** @type {MessageEvent<Report>} */ { data }) => {
    job.result = data.result ?? job.result;
    job.percent = data.percent ?? job.percent;
    if (data.panic) {
      giveUp(data.panic);
    } else if (data.isDone) {
      job.worker = undefined;
      idle.push(worker);
      idle.splice(MOST_IDLE).forEach((spare) => spare.terminate());
    }
    wake();
  };
  // The bytes are a view of all the program's memory, which would be sent with them.
  worker.postMessage({ program, name, bytes: bytes.slice() });
  jobs.set(++lastId, job);
  return lastId;
}

/**
 * @param {number} id
 * @returns {Uint8Array | undefined}
 */
export function takeResult(id) {
  const job = jobs.get(id);
  const result = job?.result;
  delete job?.result;
  return result;
}

/**
 * @param {number} id
 * @returns {number}
 */
export function percentSpent(id) {
  return jobs.get(id)?.percent ?? 0;
}

/**
 * A worker hears nothing while it works, so the only way to cancel its job is to end it.
 * @param {number} id
 */
export function dropJob(id) {
  const worker = jobs.get(id)?.worker;
  if (worker) {
    worker.onmessage = null;
    worker.onerror = null;
    worker.terminate();
  }
  jobs.delete(id);
}

/** @param {Uint8Array} result */
export function sendResult(result) {
  postMessage({ result: result.slice() });
}

/** @param {number} percent */
export function sendPercent(percent) {
  postMessage({ percent });
}
