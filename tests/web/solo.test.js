// The page on a static host, with no game server.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Player, launchBrowser } from "./player.js";
import { ROOT, startStaticHost, waitFor } from "./programs.js";

const browser = await launchBrowser();
after(() => browser.close());

const stored = (player, name) =>
  player.page.evaluate((key) => localStorage[key], `breakout/${name}`);

async function rename(player, name) {
  await player.choose("Settings");
  await player.choose("Name");
  await player.page.fill("#field", name);
  await player.see((seen) => seen.name === name);
}

test("a run, its score and its replay last across reloads, with the host gone", async (t) => {
  const host = await startStaticHost(t);
  const player = await Player.create(t, browser);
  await player.open(host.url);
  await player.page.evaluate(() => navigator.serviceWorker.ready);
  const key = await stored(player, "player.key");
  assert.ok(key);
  host.stop();

  await player.reload();
  await player.choose("Play");
  await player.seeScreen("Match");
  await player.steerBothWays();
  await player.playUntil((seen) => seen.match.score > 0);
  await player.page.keyboard.press("Escape");
  const { score } = (await player.see((seen) => seen.room.paused)).match;
  await player.choose("Leave");
  await player.seeScreen("Home");

  await player.reload();
  assert.equal(await stored(player, "player.key"), key);
  await player.see((seen) => seen.widgets.some((widget) => widget.label === "Continue"));
  await player.choose("High scores");
  assert.deepEqual((await player.see((seen) => seen.scores?.length > 0)).scores, [score]);
  await player.page.keyboard.press("Escape");

  await player.choose("Replays");
  const [download] = await Promise.all([
    player.page.waitForEvent("download"),
    player.choose("Download"),
  ]);
  assert.match(download.suggestedFilename(), /\.replay$/);
  const [chooser] = await Promise.all([
    player.page.waitForEvent("filechooser"),
    player.choose("Open file"),
  ]);
  await chooser.setFiles(await download.path());
  assert.deepEqual((await player.seeScreen("Replay")).messages, []);

  await player.reload();
  await player.choose("Bounce lab");
  await player.seeScreen("Bounce lab");
});

test("a desktop replay opens, and another file is refused", async (t) => {
  const player = await Player.create(t, browser);
  await player.open((await startStaticHost(t, "/")).url);
  await player.page.setInputFiles("#picker", `${ROOT}/LICENSE`);
  await player.seeMessage(/not a replay or a level set/);
  await player.page.setInputFiles("#picker", `${ROOT}/tests/fixtures/duel-v1.replay`);
  await player.seeScreen("Replay");
});

test("a hidden tab pauses solo play, which keeps the screen awake until then", async (t) => {
  const player = await Player.create(t, browser);
  await player.page.addInitScript(() => {
    window.locks = 0;
    navigator.wakeLock.request = async () => {
      window.locks++;
      return { release: async () => window.locks-- };
    };
  });
  await player.open((await startStaticHost(t)).url);
  assert.equal(await player.page.evaluate("locks"), 0);
  await player.choose("Play");
  await player.seeScreen("Match");
  await player.page.waitForFunction("locks === 1");
  await player.setHidden(true);
  const before = (await player.look()).match.tick;
  await sleep(2000);
  assert.equal(await player.page.evaluate("locks"), 0);
  await player.setHidden(false);
  const seen = await player.see((now) => now.room.paused);
  assert.ok(seen.match.tick - before < 60, `it ran on from tick ${before} to ${seen.match.tick}`);
});

test("two tabs keep each other's changes", async (t) => {
  const { url } = await startStaticHost(t);
  const first = await Player.create(t, browser);
  await first.open(url);
  const second = await first.newTab();
  await second.open(url);
  await rename(first, "Мила");
  await waitFor("the save", () => stored(second, "settings.json"));
  await second.choose("Settings");
  await second.choose("Reduced motion");
  await waitFor(
    "the other save",
    async () => JSON.parse(await stored(first, "settings.json")).reduced_motion,
  );
  assert.equal((await first.reload()).name, "Мила");
});

test("with storage blocked it says so, and plays", async (t) => {
  const player = await Player.create(t, browser);
  await player.page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  });
  await player.open((await startStaticHost(t)).url);
  await player.seeMessage(/blocks storage/);
  await player.choose("Play");
  await player.see((seen) => seen.match?.balls.length > 0);
});

test("damaged scores are set aside, and the release's saved run opens", async (t) => {
  const player = await Player.create(t, browser);
  await player.open((await startStaticHost(t)).url);
  const damaged = '{"version": 1, "runs": [{"score": "many"}]}';
  await player.page.evaluate((files) => Object.assign(localStorage, files), {
    "breakout/scores.json": damaged,
    "breakout/run.json": readFileSync(`${ROOT}/tests/fixtures/player-v1/run.json`, "latin1"),
  });
  await player.reload();
  await player.choose("High scores");
  await player.seeMessage(/scores.json.*"score" must be a number/);
  assert.equal(await stored(player, "scores.json.damaged-1"), damaged);
  await player.page.keyboard.press("Escape");
  await player.choose("Continue");
  await player.see((seen) => seen.match?.score >= 5600);
});

test("a full board of scores makes way for a better run, and keeps the rest", async (t) => {
  const player = await Player.create(t, browser);
  await player.open((await startStaticHost(t)).url);
  const rules = /RULES_VERSION = (\d+)/.exec(readFileSync(`${ROOT}/common/game/world.h`, "utf8"));
  const board = { set: "Voyage", difficulty: 1, team_size: 1, rules_version: Number(rules[1]) };
  const runs = [9e6, 9, 8, 7, 6, 5, 4, 3, 2, 1].map((score) => ({
    ...board,
    score,
    id: `${score}`,
  }));
  runs.push({ ...board, difficulty: 0, score: 0, id: "easy" });
  await player.page.evaluate((files) => Object.assign(localStorage, files), {
    "breakout/scores.json": JSON.stringify({ version: 1, runs, duels: { wins: 3, name: "Ana" } }),
  });
  await player.choose("Play");
  await player.seeScreen("Match");
  await player.playUntil((seen) => seen.match.score > 9);
  await player.page.keyboard.press("Escape");
  const { score } = (await player.see((seen) => seen.room.paused)).match;
  await player.choose("Leave");
  await player.choose("High scores");
  await player.choose("Duel");
  await player.see((seen) => seen.scores?.[0] === 3);
  const scores = JSON.parse(await stored(player, "scores.json")).runs.map((run) => run.score);
  assert.deepEqual(scores, [9e6, score, 9, 8, 7, 6, 5, 4, 3, 2, 0]);
});
