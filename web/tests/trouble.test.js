import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { Player, SITE } from "./site.js";

test("with no WebGL2, the page says so", async (t) => {
  const { page } = await Player.create(t);
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(SITE);
  await page.getByText("needs WebGL2").waitFor();
});

test("a download that fails or is cut short is reported", async (t) => {
  const half = (await readFile("dist/web/hollow.bin")).subarray(0, 100_000);
  for (const [file, answer] of [
    ["hollow.bin", (route) => route.fulfill({ status: 404 })],
    ["hollow.bin", (route) => route.fulfill({ body: half })],
    ["hollow.js", (route) => route.abort()],
  ]) {
    const player = await Player.create(t);
    await player.page.route(SITE + file, answer);
    await player.page.goto(SITE);
    await player.page.getByText("could not be downloaded").waitFor();
    player.errors = player.errors.filter((error) => !error.startsWith("Failed to load resource"));
  }
});

for (const [trouble, words, spoil] of [
  [
    "forbidden",
    "does not let the game store anything",
    () =>
      Object.defineProperty(globalThis, "localStorage", {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      }),
  ],
  [
    "full",
    "storage is full",
    () => {
      for (let size = 1 << 22; size >= 1; size /= 2) {
        try {
          localStorage.setItem(size, "x".repeat(size));
        } catch {
          // A smaller piece may still fit.
        }
      }
    },
  ],
]) {
  test(`with storage that is ${trouble}, the game says so and plays, and its files can be downloaded`, async (t) => {
    const player = await Player.create(t);
    await player.page.addInitScript(spoil);
    await player.visit();
    await player.choose("Settings");
    await player.choose("Reduced");
    await player.page.getByText(words).waitFor();
    await player.choose("Back");
    await player.choose("Files");
    const { buffer } = await player.download(() => player.page.getByLabel("Download settings.ron").click());
    assert.match(buffer.toString(), /reduced_motion: true/);
  });
}

test("a file is not lost by being renamed in a storage that is full", async (t) => {
  const player = await Player.create(t);
  await player.visit();
  const levels = () =>
    player.page.evaluate(async () => (await import("./storage.js")).names().filter((name) => /^levels/.test(name)));
  await player.page.evaluate(async () => {
    const storage = await import("./storage.js");
    const bytes = new Uint8Array(3 << 20).fill(32);
    storage.write("levels/old.ron", bytes);
    storage.write("levels/new.ron", bytes);
    storage.remove("levels/old.ron");
  });
  assert.deepEqual(await levels(), ["levels/new.ron"]);
  await player.visit();
  assert.deepEqual(await levels(), ["levels/old.ron"]);
});

test("a pack's own file is refused without its pack", async (t) => {
  const player = await Player.create(t);
  await player.visit();
  const file = { name: "pack.ron", mimeType: "text/plain", buffer: Buffer.from('Pack(name: "Mine")') };
  await player.page.locator("#chooser").setInputFiles(file);
  await player.page.getByText("it only describes a pack").waitFor();
});

test("a panic is shown on the page", async (t) => {
  const player = await Player.create(t);
  await player.visit();
  await assert.rejects(player.page.evaluate(async () => (await import("./hollow.js")).serveJob("knitting", [])));
  await player.page.getByText("there is no job called knitting").waitFor();
  assert.match(player.errors.shift(), /panicked/);
});
