// Part of scripts/bench: prints the longest that any one call of the game's held the page's thread, in
// milliseconds, while puzzles, a hint and a hall were being made. Drawing is counted too.

import { writeFile } from "node:fs/promises";
import { test } from "node:test";

import { Player } from "./site.js";

test("the longest frame", async (t) => {
  const player = await Player.create(t, { viewport: { width: 640, height: 360 } });
  await player.page.addInitScript(() => {
    globalThis.longest = 0;
    new PerformanceObserver((list) => {
      const scripts = list.getEntries().flatMap((frame) => frame.scripts);
      globalThis.longest = Math.max(globalThis.longest, ...scripts.map((script) => script.duration));
    }).observe({ type: "long-animation-frame" });
  });
  const figures = [];
  const measure = async (what, action) => {
    await player.settle();
    await player.page.evaluate(() => (globalThis.longest = 0));
    await action();
    await player.settle();
    figures.push(await player.page.evaluate(() => globalThis.longest));
    t.diagnostic(`${what}: ${figures.at(-1)} ms, where 0 stands for anything under 50`);
  };

  await player.visit();
  await player.choose("Puzzles");
  for (const puzzle of ["Today's puzzle", "Endless"]) {
    await measure(puzzle, async () => {
      await player.choose(puzzle);
      await player.sees("Hint");
    });
    await player.type("Escape");
  }
  // Going up from the top of the list leads to the last puzzle, which is the hardest.
  await player.type("ArrowUp", "ArrowUp", "Enter");
  await player.sees("Hint");
  await measure("A hint", async () => {
    await player.type("h", "h", "h", "h", "h");
    await player.sees("exactly here");
  });
  await player.type("Escape", "Escape");
  await player.choose("The Descent");
  await player.sees("First Steps");
  await player.choose("Back");
  await measure("A hall", async () => {
    await player.choose("New run");
    await player.sees("Pass");
  });
  await writeFile(process.env.FIGURES, figures.join("\n") + "\n");
});
