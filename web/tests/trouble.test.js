import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { Player, SITE, hollow } from "./site.js";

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
  test(`with storage that is ${trouble}, nothing is called saved, and all can be downloaded`, async (t) => {
    const player = await Player.create(t);
    await player.page.addInitScript(spoil);
    await player.visit();
    await player.choose("Settings");
    await player.choose("Reduced");
    await player.page.getByText(words).waitFor();
    await player.page.getByRole("button", { name: "OK" }).click();
    const everything = await player.download(() => player.choose("Save everything"));
    await player.choose("Back");
    await player.choose("Editor");
    await player.choose("New puzzle");
    await player.type("Control+s");
    await player.sees("Cancel");
    await player.type("Enter");
    await player.sees("Cannot save");
    assert.ok(!player.landmarks.some(([name]) => name.includes("Saved")));

    const elsewhere = await Player.create(t);
    await elsewhere.visit();
    await elsewhere.open(everything);
    await elsewhere.untilStored("settings.ron", "reduced_motion: true");
  });
}

test("a pack's own file is refused without its pack", async (t) => {
  const player = await Player.create(t);
  await player.visit();
  const file = { name: "pack.ron", mimeType: "text/plain", buffer: Buffer.from('Pack(name: "Mine")') };
  await player.page.locator("#chooser").setInputFiles(file);
  await player.sees("this describes a pack");
  assert.equal(await player.stored("levels/pack.ron"), "");
});

test("a panic is shown on the page", async (t) => {
  const player = await Player.create(t);
  await player.visit();
  await assert.rejects(player.page.evaluate(async () => (await import("./hollow.js")).serveJob("knitting", [])));
  await player.page.getByText("there is no job called knitting").waitFor();
  assert.match(player.errors.shift(), /panicked/);
});

test("an exception in the middle of a frame is shown on the page", async (t) => {
  const player = await Player.create(t);
  await player.visit();
  await player.page.evaluate(() => {
    Element.prototype.requestFullscreen = () => {
      throw new TypeError("no such function");
    };
  });
  await player.type("x");
  await player.page.getByText("stopped on a fault").waitFor();
  player.errors.length = 0;
});

test("where there is no full screen, as on an iPhone, the game does not ask for it", async (t) => {
  const player = await Player.create(t);
  await player.page.addInitScript(() => {
    delete Element.prototype.requestFullscreen;
    delete Element.prototype.webkitRequestFullscreen;
    delete Document.prototype.fullscreenEnabled;
  });
  await player.visit();
  await player.type("x");
  await player.choose("Settings");
  await player.sees("This browser has none");
});

test("a link that the clipboard refuses is shown whole, and is not called copied", async (t) => {
  const player = await Player.create(t);
  await player.page.addInitScript(() => delete Navigator.prototype.clipboard);
  const code = (await readFile("tests/fixtures/run-v1.code", "utf8")).trim();
  await player.visit(`#${code}`, "Play it yourself");
  await player.type("Control+c");
  const link = await player.page.getByRole("textbox", { name: "Copy this link" }).inputValue();
  const played = (run) => hollow("descent", run, "--bot", "idle", "--json");
  assert.ok(played(code).includes("runs"));
  assert.equal(played(link), played(code));
  assert.ok(!player.landmarks.some(([name]) => name.includes("copied")));
});

test("a gamepad wakes a game that is resting", async (t) => {
  const player = await Player.create(t);
  await player.page.addInitScript(() => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    const pad = { id: "pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons };
    const like = (type, values) => Object.create(type.prototype, Object.getOwnPropertyDescriptors(values));
    const gamepad = like(Gamepad, { ...pad, buttons: buttons.map((button) => like(GamepadButton, button)) });
    navigator.getGamepads = () => [gamepad];
    const draw = WebGL2RenderingContext.prototype.drawElementsInstanced;
    WebGL2RenderingContext.prototype.drawElementsInstanced = function (...values) {
      globalThis.lastDrawn = performance.now();
      draw.apply(this, values);
    };
  });
  await player.visit();
  await player.page.evaluate(() => dispatchEvent(new Event("gamepadconnected")));
  await player.choose("Settings");
  await player.page.waitForFunction(() => performance.now() - globalThis.lastDrawn > 2000);
  const east = (pressed) => Object.assign(navigator.getGamepads()[0].buttons[1], { pressed, value: Number(pressed) });
  await player.page.evaluate(east, true);
  const began = Date.now();
  await player.sees("The Descent");
  assert.ok(Date.now() - began < 45_000, "it was woken only by the frame that comes once a minute");
});
