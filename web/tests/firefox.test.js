// Firefox as it comes, which Playwright cannot drive. It runs on a display of its own, and prints its console.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { test } from "node:test";

import { SITE, until } from "./site.js";

const PREFERENCES = {
  "devtools.console.stdout.content": true,
  // Drawing in software is otherwise refused.
  "webgl.force-enabled": true,
  "browser.aboutwelcome.enabled": false,
  "browser.preonboarding.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "termsofuse.bypassNotification": true,
  // Whatever Firefox would fetch for itself goes to the test's own server, which has none of it.
  "network.dns.disabled": true,
  "network.proxy.type": 1,
  "network.proxy.failover_direct": false,
  "network.proxy.allow_bypass": false,
  "network.proxy.http": "127.0.0.1",
  "network.proxy.http_port": Number(new URL(SITE).port),
  "network.proxy.ssl": "127.0.0.1",
  "network.proxy.ssl_port": Number(new URL(SITE).port),
};

async function stop(process) {
  process.kill();
  await once(process, "exit");
}

test("the game opens in Firefox, and begins a run", { skip: !process.env.FIREFOX && "it needs Linux" }, async (t) => {
  const home = await mkdtemp(`${tmpdir()}/hollow-firefox-`);
  const lines = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`);
  await writeFile(`${home}/user.js`, lines.join("\n"));
  const display = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp"]);
  const [number] = await once(display.stdout, "data");
  const env = { PATH: process.env.PATH, HOME: home, DISPLAY: `:${String(number).trim()}` };
  const address = `${SITE}?log=dragons_hollow=debug`;
  const firefox = spawn(process.env.FIREFOX, ["--no-remote", "--profile", home, address], { env });
  t.after(async () => {
    await stop(firefox);
    await stop(display);
    await rm(home, { recursive: true, maxRetries: 10 });
  });

  let printed = "";
  firefox.stdout.on("data", (more) => (printed += more));
  firefox.stderr.resume();
  const sees = (words) => until(() => `"${words}" in ${printed.slice(-2000)}`, () => printed.includes(words));
  const xdotool = (words) => execFileSync("xdotool", words.split(" "), { env });
  await sees("The Descent");
  // With no window manager, nothing else gives the window the keyboard. The click is on the game's title.
  xdotool("search --onlyvisible --class firefox windowfocus mousemove 400 130 click 1");
  for (const [key, words] of [
    ["Return", "First Steps"],
    ["Escape", "New run"],
    ["Return", "Stop 1 of"],
    ["space", "Turn 1"],
  ]) {
    xdotool(`key ${key}`);
    await sees(words);
  }
  assert.doesNotMatch(printed, /console\.error|%cERROR/);
});
