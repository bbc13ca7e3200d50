// The built site on a plain file server, and a player who finds things on it as the desktop's tests do.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";

const FOLDER = "/any/folder/";
const TYPES = { html: "text/html", js: "text/javascript", css: "text/css" };
const PATIENCE = 120_000;

export const PHONE = { viewport: { width: 844, height: 390 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

export const UPRIGHT_PHONE = { ...PHONE, viewport: { width: 390, height: 844 } };

/** A test may change what is served, and must change it back. */
export const served = { folder: "dist/web", isLikeItch: false };

const server = createServer(async (request, response) => {
  const name = new URL(request.url, "http://site").pathname.replace(FOLDER, "") || "index.html";
  const bytes = await readFile(`${served.folder}/${name}`).catch(() => undefined);
  if (served.isLikeItch && name.endsWith(".bin")) {
    response.setHeader("Content-Encoding", "gzip");
  }
  response.statusCode = bytes ? 200 : 404;
  response.setHeader("Content-Type", TYPES[name.split(".").pop()] ?? "application/octet-stream");
  response.end(bytes);
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
export const SITE = `http://127.0.0.1:${server.address().port}${FOLDER}`;

after(() => server.close());

/** Runs the desktop's program, and returns what it prints. */
export function hollow(...words) {
  return spawnSync(process.env.HOLLOW, words, { encoding: "utf8", maxBuffer: 1 << 28 }).stdout;
}

export async function until(what, condition) {
  const began = Date.now();
  for (;;) {
    const result = await condition();
    if (result) {
      return result;
    }
    assert.ok(Date.now() - began < PATIENCE, `gave up waiting for ${what()}`);
    await sleep(50);
  }
}

export class Player {
  errors = [];
  landmarks = [];

  /** Makes a player with a browser of their own. The test fails if it leaves any error on the console. */
  static async create(test, device = { viewport: { width: 1280, height: 720 } }) {
    // A pixel ratio that is only emulated does not reach the canvas, so the whole browser is given it too.
    const ratio = `--force-device-scale-factor=${device.deviceScaleFactor ?? 1}`;
    const browser = await chromium.launch({
      executablePath: process.env.CHROMIUM,
      args: [ratio, "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
    });
    const context = await browser.newContext(device);
    context.setDefaultTimeout(PATIENCE);
    const player = new Player(await context.newPage(), device);
    test.after(async () => {
      await browser.close();
      assert.deepEqual(player.errors, []);
    });
    return player;
  }

  constructor(page, device) {
    this.page = page;
    this.device = device;
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("request", (request) => {
      if (![SITE, "blob:", "about:"].some((start) => request.url().startsWith(start))) {
        this.errors.push(`fetched ${request.url()}`);
      }
    });
    page.on("console", (message) => {
      const line = message.text();
      if (message.type() === "error" || line.startsWith("%cERROR")) {
        this.errors.push(line);
      }
      const logged = (name) => JSON.parse(new RegExp(`${name} (\\[.*\\])`).exec(line)?.[1] ?? "null");
      this.landmarks = logged("landmarks") ?? this.landmarks;
      this.firstCell = logged("the first cell spans") ?? this.firstCell;
    });
  }

  /** Opens another tab of the same browser. */
  async newTab() {
    const tab = new Player(await this.page.context().newPage(), this.device);
    tab.errors = this.errors;
    return tab;
  }

  /** Loads the page, or loads it again. */
  async visit(fragment = "", firstWords = "The Descent") {
    await this.page.goto("about:blank");
    this.landmarks = [];
    await this.page.goto(`${SITE}?log=dragons_hollow=debug${fragment}`);
    await this.sees(firstWords);
  }

  /** Waits until these words are on the screen, and returns where. A whole label is preferred to a part of one. */
  async sees(words) {
    const find = () =>
      this.landmarks.find(([name]) => name === words) ?? this.landmarks.find(([name]) => name.includes(words));
    const [, place] = await until(() => `"${words}" among ${this.landmarks.map(([name]) => name)} ${this.errors}`, find);
    return place;
  }

  /** Waits until the game has had the frames to take in all that was done so far. */
  async settle() {
    for (let frame = 0; frame < 3; frame++) {
      await this.page.evaluate(() => new Promise(requestAnimationFrame));
    }
  }

  async pressAt(pixel) {
    const [x, y] = pixel.map((length) => length / (this.device.deviceScaleFactor ?? 1));
    await (this.device.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
    await this.settle();
  }

  async choose(words) {
    await this.sees(words);
    await this.settle();
    await this.pressAt(await this.sees(words));
  }

  async pressCell(...cell) {
    await this.settle();
    const [min, max] = this.firstCell;
    await this.pressAt(cell.map((count, axis) => min[axis] + (count + 0.5) * (max[axis] - min[axis])));
  }

  /** Holds a finger on each of these words at once, until the wait is over. */
  async holdFingersOn(labels, wait) {
    const touchPoints = [];
    for (const [id, label] of labels.entries()) {
      const [x, y] = (await this.sees(label)).map((length) => length / this.device.deviceScaleFactor);
      touchPoints.push({ id, x, y });
    }
    const browser = await this.page.context().newCDPSession(this.page);
    await browser.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    await wait();
    await browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  async type(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settle();
    }
  }

  stored(name) {
    return this.page.evaluate((key) => localStorage.getItem(key) ?? "", `dragons-hollow/${name}`);
  }

  async untilStored(name, words) {
    await until(() => `${words} in ${name}`, async () => (await this.stored(name)).includes(words));
  }

  /** Does something that makes the browser download a file, and returns the file's name and bytes. */
  async download(action) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    return { name: download.suggestedFilename(), buffer: await readFile(await download.path()) };
  }

  async open(file) {
    await this.page.locator("#chooser").setInputFiles({ mimeType: "text/plain", ...file });
  }
}
