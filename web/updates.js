// Installing the service worker, and letting a new release take over once this page needs no more of its own.

/** Call it when everything is loaded. Where there can be no service worker, the game only needs the network to start. */
export async function keepForOffline() {
  let registration;
  try {
    registration = await navigator.serviceWorker.register("offline.js", { updateViaCache: "none" });
  } catch {
    return;
  }
  const welcome = () => registration.waiting?.postMessage("take over");
  const watchTheDownload = () => registration.installing?.addEventListener("statechange", welcome);
  registration.onupdatefound = watchTheDownload;
  watchTheDownload();
  welcome();
  // With no network, the next visit looks again.
  registration.update().catch(() => {});
}
