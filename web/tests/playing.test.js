import assert from "node:assert/strict";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { PHONE, Player, hollow, until } from "./site.js";

/** Returns the cell on which the one hazard wins a puzzle of par 1. */
function answerTo(level) {
  return /fireball:(\d+),(\d+)/.exec(hollow("solve", level)).slice(1).map(Number);
}

test("a puzzle is solved by clicks, with sound from the first, and the progress outlasts a reload", async (t) => {
  const player = await Player.create(t);
  await player.page.addInitScript(() => {
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function () {
      globalThis.speakerState = () => this.context.state;
      start.call(this);
    };
  });
  await player.visit();
  await player.choose("Puzzles");
  await until(() => "sound", () => player.page.evaluate(() => globalThis.speakerState?.() === "running"));
  await player.choose("1. A Warm Welcome");
  await player.sees("Hint");
  await player.pressCell(...answerTo("campaign/01-a-warm-welcome"));
  await player.choose("Play");
  await player.sees("Next level");

  await player.visit();
  await player.choose("Puzzles");
  // The menu opens on the first puzzle that is not solved.
  await player.sees("1. A Warm Welcome");
  await player.type("Enter");
  await player.sees("Hint");
  await player.sees("The Wrong Turning");
});

test("a puzzle is solved on a phone, where a first tap previews and a second places", async (t) => {
  const player = await Player.create(t, PHONE);
  await player.visit();
  await player.choose("Puzzles");
  await player.choose("2. The Wrong Turning");
  await player.sees("Hint");
  const cell = answerTo("campaign/02-the-wrong-turning");
  await player.pressCell(...cell);
  await player.sees("Tap the same cell again");
  await player.pressCell(...cell);
  await player.choose("Play");
  await player.sees("Next level");
  await player.untilStored("progress.ron", '"campaign/02-the-wrong-turning": 1');
});

test("a run is begun on a phone and resumed after a reload, in the hall that a desktop makes", async (t) => {
  const player = await Player.create(t, PHONE);
  await player.visit();
  await player.choose("The Descent");
  await player.sees("First Steps");
  await player.choose("Back");
  await player.choose("New run");
  await player.choose("Pass");
  await player.untilStored("run.ron", '"pass"');
  const saved = await player.stored("run.ron");

  await player.visit();
  await player.choose("Continue");
  await player.choose("Pass");
  await until(() => "a second turn", async () => (await player.stored("run.ron")).split('"pass"').length === 3);

  const onADesktop = hollow("descent", "--json", "--seed", /seed: (\d+)/.exec(saved)[1]);
  const { actors, board } = JSON.parse(onADesktop.split("\n")[0]);
  const hall = /^\s*text: .*$/m.exec(saved)[0];
  const walls = (rows) => rows.map((row) => row.replaceAll(/[^*]/g, " "));
  assert.deepEqual(walls(hall.match(/(?<=\\")\*[^"]*(?=\\")/g)), walls(board));
  assert.ok(actors.length > 2 && actors.every(({ x, y }) => hall.includes(`at: (${x}, ${y})`)), hall);
});

test("a level is edited, downloaded and opened again", async (t) => {
  const maker = await Player.create(t);
  await maker.visit();
  await maker.choose("Editor");
  await maker.choose("New puzzle");
  await maker.sees("Par ");
  const downloadTheLevel = async () => {
    await maker.choose("File");
    return maker.download(() => maker.choose("Download"));
  };
  const template = await downloadTheLevel();
  assert.equal(template.buffer.toString(), await readFile("assets/templates/puzzle.ron", "utf8"));
  await maker.pressCell(2, 1);
  await maker.type("Control+s");
  await maker.sees("Cancel");
  await maker.type("Enter");
  await maker.sees("Saved levels/");
  const level = await downloadTheLevel();
  assert.notDeepEqual(level.buffer, template.buffer);
  assert.equal(await maker.stored(`levels/${level.name}`), level.buffer.toString("latin1"));

  const friend = await Player.create(t);
  await friend.visit();
  await friend.open(level);
  await friend.sees("Hint");
  await friend.type("Escape");
  await friend.choose("Files");
  const button = friend.page.getByRole("button", { name: `Download levels/${level.name}` });
  assert.deepEqual(await friend.download(() => button.click()), level);
  await friend.open({ name: level.name, buffer: template.buffer });
  await friend.untilStored(`levels/${level.name.replace(".ron", "-2.ron")}`, "Board(");
});

test("a pack with a descent is opened from a link, and its card is offered in a run", async (t) => {
  const folder = await mkdtemp(join(tmpdir(), "pack-"));
  t.after(() => rm(folder, { recursive: true }));
  const sting = '(name: "Sting", like: Ember, behaviours: [When(Touches(Monsters), Push(North))])';
  await writeFile(join(folder, "pack.ron"), `Pack(name: "Hive", define: (hazards: [${sting}]))`);
  await writeFile(join(folder, "bees.ron"), 'Descent(name: "Bees", like: TheDescent, cards: [Sting], rewards: [Card])');

  const player = await Player.create(t);
  await player.visit(`#${hollow("share", folder).trim()}`, "1. Bees");
  await player.visit();
  await player.choose("My levels");
  await player.choose("Hive");
  await player.choose("1. Bees");
  await player.choose("New run");
  await player.sees("The Threshold");
  await until(() => "the rewards", async () => {
    await player.type("Space");
    return player.landmarks.some(([name]) => name === "Take one");
  });
  await player.sees("Add a Sting card to the deck");
});

test("a descent's balance is measured in a worker", async (t) => {
  const maker = await Player.create(t);
  await maker.visit();
  await maker.choose("Editor");
  await maker.choose("New descent");
  await maker.sees("The greedy bot won");
});

test("a code is opened from the address, copied as a link, and pasted", async (t) => {
  const level = "the-cold-larder/1-mind-your-head";
  const answer = /icicle:\d+,\d+/.exec(hollow("solve", level))[0];
  const player = await Player.create(t);
  await player.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await player.visit(`#${hollow("share", level).trim()}`, "Mind Your Head");
  assert.ok(!player.page.url().includes("#"), "a reload would follow the link again");
  await player.pressCell(...answer.match(/\d+/g).map(Number));
  await player.type("Control+c");
  await player.sees("The code for this game is copied");
  const link = await player.page.evaluate(() => navigator.clipboard.readText());
  assert.equal(hollow("run", link), hollow("run", level, "--place", answer));

  await player.type("Escape");
  await player.sees("The Descent");
  await player.type("Control+v");
  await player.sees("Play it yourself");
  await player.sees("Victory");
  await player.visit(link.slice(link.indexOf("#"), -40), "That code is cut short");
});

test("a zip is opened as a pack, and stays in the menu", async (t) => {
  const player = await Player.create(t);
  await player.visit();
  await player.open({ name: "pack-v1.zip", buffer: await readFile("tests/fixtures/pack-v1.zip") });
  await player.sees("0 of 1 won");
  await player.visit();
  await player.choose("More games");
  await player.choose("Packs");
  await player.sees("0 of 1");
});

test("hints, odds and puzzles come from workers, and the lobby offers no network", async (t) => {
  const player = await Player.create(t);
  await player.visit();
  await player.choose("Puzzles");
  await player.choose("Today's puzzle");
  await player.sees("Hint");
  await player.type("h");
  // On a day when the hand has several kinds, the first hint only names them.
  const firstHint = () => player.landmarks.find(([name]) => /can be done with|green frame/.test(name));
  if ((await until(() => "a hint", firstHint))[0].includes("can be done with")) {
    await player.type("h");
  }
  await player.sees("green frame");
  await player.type("h");
  await player.sees("exactly here");
  await player.type("Escape", "Escape");
  await player.choose("Classic");
  await player.type("v");
  await player.sees("Percent won of");
  assert.ok(player.page.workers().length > 0);
  await player.type("Escape");
  await player.choose("More games");
  await player.choose("Duel");
  await player.type("Enter");
  await player.sees("get the desktop version");
  assert.ok(!player.landmarks.some(([name]) => name === "Join"));
});

test("the game fills the window as that changes, and leaves the browser its own keys", async (t) => {
  const player = await Player.create(t, { viewport: { width: 800, height: 600 }, deviceScaleFactor: 1.5 });
  await player.visit();
  await player.page.setViewportSize({ width: 1000, height: 500 });
  await player.page.waitForFunction(() => {
    const { width, height } = document.querySelector("canvas");
    return width === 1500 && height === 750;
  });
  await player.page.evaluate(() => {
    globalThis.presses = [];
    addEventListener("keydown", (event) => globalThis.presses.push(event), { capture: true });
  });
  await player.type("F1", "F5", "F11", "Control+l", "Alt+/", "/");
  await player.sees("How to play");
  const kept = () => globalThis.presses.filter((event) => event.defaultPrevented).map((event) => event.key);
  assert.deepEqual(await player.page.evaluate(kept), ["/"]);
});

test("games are the same as on a desktop", async (t) => {
  const player = await Player.create(t);
  await player.visit();
  for (const [file, seed, ...placements] of [
    ["tests/fixtures/board-v1.ron", 7, "fireball:20,3", "arrow-wall:9@4"],
    ["tests/fixtures/board-v1.ron", 1],
    ["tests/fixtures/hunt.in", 0],
    ["levels/classic.ron", "18446744073709551615"],
    ["levels/hunts/9-the-dragons-beach.ron", 3],
    ["levels/campaign/36-the-powder-room.ron", 0],
  ]) {
    const here = await player.page.evaluate(
      async ([file, text, seed, placements]) =>
        (await import("./hollow.js")).transcript(file, text, BigInt(seed), placements),
      [file, await readFile(file, "utf8"), seed, placements],
    );
    const options = placements.flatMap((placement) => ["--place", placement]);
    assert.equal(here, hollow("run", file, "--json", "--seed", String(seed), ...options), file);
  }
});
