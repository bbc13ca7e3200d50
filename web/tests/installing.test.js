import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFile, cp, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { Player, SITE, served, until } from "./site.js";

const DESKTOP = { viewport: { width: 1280, height: 720 } };

/** Serves a copy of the site until the test ends, and returns its folder. */
async function serveACopy(t) {
  const folder = await mkdtemp(join(tmpdir(), "hollow-site-"));
  await cp(served.folder, folder, { recursive: true });
  const original = served.folder;
  served.folder = folder;
  t.after(async () => {
    served.folder = original;
    await rm(folder, { recursive: true });
  });
  return folder;
}

function untilInstalled(player) {
  return player.page.evaluate(async () => void (await navigator.serviceWorker.ready));
}

/** Making a puzzle is a worker's job. */
async function makeAPuzzle(player) {
  await player.choose("Puzzles");
  await player.choose("Endless");
  await player.sees("Hint");
}

test("the game starts and installs where the server has the browser unpack it, as itch.io's does", async (t) => {
  served.isLikeItch = true;
  t.after(() => (served.isLikeItch = false));
  const player = await Player.create(t);
  await player.visit();
  await untilInstalled(player);
});

test("the site is an app that can be installed, and plays with no server", async (t) => {
  const folder = await serveACopy(t);
  const player = await Player.create(t);
  await player.visit();
  await untilInstalled(player);
  const browser = await player.page.context().newCDPSession(player.page);
  const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
  const { errors, url } = await browser.send("Page.getAppManifest");
  assert.deepEqual([errors, url], [[], `${SITE}manifest.json`]);
  // The tests' browser has no lasting profile.
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);

  served.folder = join(folder, "nowhere");
  await player.visit();
  await makeAPuzzle(player);
  player.errors = player.errors.filter((error) => !error.includes("fetching the script"));
});

test("a page that is open makes puzzles after its release has left the server", async (t) => {
  const folder = await serveACopy(t);
  const player = await Player.create(t, DESKTOP);
  // A private window may refuse service workers, and then nothing keeps the old release.
  await player.page.addInitScript(() => {
    const refuse = () => Promise.reject(new DOMException("refused", "SecurityError"));
    if (navigator.serviceWorker) navigator.serviceWorker.register = refuse;
  });
  await player.visit();
  await writeFile(join(folder, "hollow.js"), 'throw new Error("this is another release");');
  await makeAPuzzle(player);
});

test("a new release takes over only once all of it has arrived", async (t) => {
  const folder = await serveACopy(t);
  const player = await Player.create(t);
  const marks = () => player.page.evaluate(() => [globalThis.newPage, globalThis.newCodes]);
  await player.visit();
  await untilInstalled(player);

  await appendFile(join(folder, "page.js"), "globalThis.newPage = true;");
  await appendFile(join(folder, "codes.js"), "globalThis.newCodes = true;");
  execFileSync("python3", ["packaging/offline.py", folder]);
  await cp(join(folder, "codes.js"), join(folder, "late"));
  await cp("web/codes.js", join(folder, "codes.js"));
  await player.page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    while (installing?.state === "installing") {
      await new Promise((resolve) => (installing.onstatechange = resolve));
    }
  });
  await player.visit();
  assert.deepEqual(await marks(), [undefined, undefined]);

  await cp(join(folder, "late"), join(folder, "codes.js"));
  await until(
    () => "the new release",
    async () => {
      await player.visit();
      const [hasNewPage, hasNewCodes] = await marks();
      assert.equal(hasNewPage, hasNewCodes);
      return hasNewPage;
    },
  );
});
