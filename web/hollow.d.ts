// The exports of `src/window/launch/browser.rs`. wasm-bindgen writes `hollow.js` itself, into the site.

export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
export function initSync(options: { module: WebAssembly.Module }): unknown;
export function openWindow(log: string): void;
export function serveJob(name: string, job: Uint8Array): void;
export function transcript(name: string, text: string, seed: bigint, placements: string[]): string;
