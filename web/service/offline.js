// The service worker, which keeps a whole release of the site so that the game plays with no network.
//
// `packaging/offline.py` writes the list of files above this. So the script changes with any file, and the browser
// then installs it anew. Until every file has arrived unchanged, and a page has asked, the old release is served.

/** @type {ServiceWorkerGlobalScope} */
const worker = /** @type {any} */ (self);
/** Other copies of the site may share the host, and its caches. */
const PREFIX = `dragons-hollow ${worker.registration.scope} `;
const CACHE = PREFIX + RELEASE.id;

async function download() {
  const request = (/** @type {[string, string]} */ [name, integrity]) =>
    new Request(name, { integrity, cache: "no-cache" });
  await (await caches.open(CACHE)).addAll(Object.entries(RELEASE.files).map(request));
}

async function forgetOtherReleases() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function answer(request) {
  const address = new URL(request.url);
  const file = address.pathname.endsWith("/") ? new URL("index.html", address) : address;
  return (await caches.match(file, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true })) ?? fetch(request);
}

worker.oninstall = (event) => event.waitUntil(download());
worker.onactivate = (event) => event.waitUntil(forgetOtherReleases());
worker.onmessage = () => void worker.skipWaiting();
worker.onfetch = (event) => event.respondWith(answer(event.request));
