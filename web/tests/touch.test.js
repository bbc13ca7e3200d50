// Each mode, played with fingers alone. A puzzle and a run are also played on a phone in playing.test.js.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, Player, UPRIGHT_PHONE, until } from "./site.js";

/** Makes a player on a phone, who taps these entries of the menu. */
async function onAPhone(t, device, ...entries) {
  const player = await Player.create(t, device);
  await player.visit();
  for (const entry of entries) {
    await player.choose(entry);
  }
  return player;
}

/** Waits for the number on the top bar's dial, which is drawn just after its label. */
function dialShows(player, label, isWanted) {
  const number = () => {
    const names = player.landmarks.map(([name]) => name);
    return Number(names.slice(names.indexOf(label)).find((name) => /^\d+$/.test(name)));
  };
  return until(() => `another ${label} than ${number()}`, () => isWanted(number()));
}

test("the Descent's lesson is followed upright, with no word of keys", async (t) => {
  const player = await onAPhone(t, UPRIGHT_PHONE, "The Descent");
  await player.sees("Tap Pass");
  await player.choose("Pass");
  await player.choose("Ember");
  await player.pressCell(3, 3);
  await player.pressCell(3, 3);
  await player.choose("In 2 turns");
  await player.sees("After 2 turns");
  await player.choose("Back to now");
  await player.choose("End the turn");
  await player.sees("A Porc is coming");
  assert.ok(!player.landmarks.some(([name]) => /Space|Esc|Click/.test(name)), `${player.landmarks}`);
});

test("a run that is under way is shared", async (t) => {
  const player = await onAPhone(t, PHONE, "The Descent");
  await player.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await player.sees("First Steps");
  for (const label of ["Back", "New run", "Pass", "Share"]) {
    await player.choose(label);
  }
  await player.sees("is copied");
  assert.match(await player.page.evaluate(() => navigator.clipboard.readText()), /#hollow2x/);
});

test("the classic level is played to its end", async (t) => {
  const player = await onAPhone(t, PHONE, "Classic");
  await player.sees("Tap a cell");
  await player.pressCell(20, 3);
  await player.pressCell(20, 3);
  await player.sees("Placed");
  for (const label of ["Speed ×1", "Speed ×2", "Speed ×4", "Play"]) {
    await player.choose(label);
  }
  await player.sees("New dice");
});

test("a race takes one tap a step", async (t) => {
  const player = await onAPhone(t, PHONE, "More games", "Treasure Hunt", "First Steps", "Race");
  await player.sees("Tap where you want to go");
  assert.ok(!player.landmarks.some(([name]) => name === "Play"));
  await player.pressCell(8, 4);
  await dialShows(player, "TURN", (turn) => turn > 0);
});

test("a duel is played from both seats", async (t) => {
  const player = await onAPhone(t, PHONE, "More games", "Duel", "The Ice House", "Start");
  // The board lies to the left of this panel.
  const [x, y] = await player.sees("Your moves");
  await player.pressAt([x - 100, y]);
  await dialShows(player, "TURN", (turn) => turn === 1);
  await player.choose("Wait");
  await dialShows(player, "TURN", (turn) => turn === 2);

  for (const label of ["Back", "Leave", "The Ice House", "The keeper", "Start"]) {
    await player.choose(label);
  }
  await player.sees("Tap a cell to mark it");
  await player.choose("One turn");
  await dialShows(player, "TURN", (turn) => turn === 1);
});

test("Saucer Shoot is flown with two thumbs", async (t) => {
  const player = await onAPhone(t, PHONE, "More games", "Saucer Shoot", "First Light", "Alone", "Start");
  await player.sees("×1");
  await player.holdFingersOn(["Down", "Fire"], () => player.sees("0:04"));
  await player.choose("Nuke");
  await player.sees("×0");
  await dialShows(player, "SCORE", (score) => score > 0);
});

test("a level is drawn and tried upright", async (t) => {
  const player = await onAPhone(t, UPRIGHT_PHONE, "Editor", "New puzzle");
  await player.sees("Par 1");
  await player.pressCell(2, 1);
  const hasADraft = () => Object.keys(localStorage).some((key) => key.includes("drafts/"));
  await until(() => "a draft", () => player.page.evaluate(hasADraft));
  await player.choose("Play");
  await player.sees("Hint");
});
