import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { Player, until } from "./site.js";

const turnsSaved = async (player) => (await player.stored("run.ron")).split('"pass"').length - 1;

async function pass(player) {
  const before = await turnsSaved(player);
  await player.choose("Pass");
  await until(() => "the turn to be saved", async () => (await turnsSaved(player)) === before + 1);
}

async function beginARun(player) {
  await player.choose("The Descent");
  await player.sees("First Steps");
  await player.choose("Back");
  await player.choose("New run");
  await pass(player);
}

/** Returns all that is stored, by name. A draft's file may have any name, so it goes by its level. */
function everythingOf(player) {
  return player.page.evaluate(() => {
    const named = ([key, text]) => [key.includes("/drafts/") ? `draft ${/of: (.*)/.exec(text)[1]}` : key, text];
    return Object.fromEntries(Object.entries(localStorage).map(named));
  });
}

test("a tab that was left open follows a run that goes on in another, and asks before it ends one", async (t) => {
  const first = await Player.create(t);
  await first.visit();
  const second = await first.newTab();
  await second.visit();
  await first.page.bringToFront();
  await beginARun(first);

  await second.page.bringToFront();
  await second.choose("Continue");
  await pass(second);
  await pass(second);
  await first.page.bringToFront();
  await first.sees("gone on in another window");
  await pass(first);
  assert.equal(await turnsSaved(first), 4);

  await second.page.bringToFront();
  await second.choose("Back");
  await second.choose("New run");
  await second.choose("Give it up");
  await second.untilStored("history.ron", "GivenUp");
  await first.page.bringToFront();
  await first.sees("ended in another window");
});

test("two tabs keep their own drafts of one level", async (t) => {
  const first = await Player.create(t);
  const tabs = [first, await first.newTab()];
  for (const tab of tabs) {
    await tab.page.bringToFront();
    await tab.visit();
    await tab.choose("Editor");
    await tab.choose("New puzzle");
    await tab.sees("Par ");
  }
  for (const [nth, tab] of tabs.entries()) {
    await tab.page.bringToFront();
    await tab.pressCell(2 + nth, 1);
  }
  const drafts = () => first.page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("/drafts/")));
  await until(() => "two drafts", async () => (await drafts()).length === 2);
  await tabs[1].type("Control+z");
  await until(() => "the first tab's draft alone", async () => (await drafts()).length === 1);
});

test("all that one browser holds arrives in another from one file", async (t) => {
  const sender = await Player.create(t);
  await sender.visit();
  await beginARun(sender);
  await sender.type("Escape", "Escape");
  // A desktop made this one. It has a pack of the player's own, a zip, a draft, stars, runs and settings.
  await sender.open({ name: "from a desktop", buffer: await readFile("tests/fixtures/everything-v1.zip") });
  await sender.sees("has been added");
  await sender.choose("Files");
  const zip = await sender.download(() => sender.page.getByRole("button", { name: "Save everything" }).click());

  const receiver = await Player.create(t);
  await receiver.visit();
  await receiver.open(zip);
  await receiver.sees("has been added");
  const held = await everythingOf(sender);
  assert.deepEqual(await everythingOf(receiver), held);
  for (const name of ["run.ron", "history.ron", "progress.ron", "settings.ron", "levels/Mine/pack.ron"]) {
    assert.ok(held[`dragons-hollow/${name}`], name);
  }
  assert.ok(held['draft "levels/Mine/deep/a.ron",']);
});

test("a file is told by what it holds, and one that does not open is not kept", async (t) => {
  const player = await Player.create(t);
  await player.visit();
  await player.open({ name: "progress-2.ron", buffer: await readFile("tests/fixtures/progress-v1.ron") });
  await player.untilStored("progress.ron", "endless: 4");
  await player.open({ name: "broken.ron", buffer: Buffer.from("Board(map: 3)") });
  await player.sees("broken.ron");
  const level = 'Board(name: "Run!", map: [" E"], cast: [(kind: Timmy, at: (0, 0))])';
  await player.open({ name: "run.ron", buffer: Buffer.from(level) });
  await player.sees("Run!");
  const names = Object.keys(await everythingOf(player)).filter((name) => name.includes("/levels/"));
  assert.deepEqual(names, ["dragons-hollow/levels/run.ron"]);
});
