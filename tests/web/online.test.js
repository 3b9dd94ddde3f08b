// The page on a game server, with other people.
import assert from "node:assert/strict";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import {
  LAPTOP,
  PHONE,
  PLAIN_HOST,
  Player,
  brightShare,
  launchBrowser,
  me,
  other,
} from "./player.js";
import { ROOT, SITE, makeFolder, startDesktop, startServer, waitFor } from "./programs.js";

const FAST_BALLS = ["--paddle-rule", "edge,min=20,max=20"]; // so that a match is short
const SLOW_BALLS = ["--paddle-rule", "edge,min=2,max=2"]; // so that it outlasts a test

const browser = await launchBrowser();
after(() => browser.close());

for (const [name, device] of Object.entries({ "with a mouse": LAPTOP, "on a phone": PHONE })) {
  test(`a link leads to a match with a desktop player, and a rematch, ${name}`, async (t) => {
    const server = await startServer(t, { flags: FAST_BALLS });
    const desktop = await startDesktop(t, server, "coop");
    const player = await Player.create(t, browser, device);
    await player.open(desktop.link.replace("#", "?from=chat#"), "Room");
    await player.see((seen) => seen.room.code === desktop.room && other(seen)?.name === "Desk");

    await desktop.press("Return");
    await desktop.minimise();
    await player.choose("Ready");
    await player.seeScreen("Match");
    await player.steerBothWays();
    await player.see((seen) => seen.match?.balls.length > 0);
    await player.setPainting(true);
    await waitFor("a picture", async () => brightShare(await player.picture()) > 0.01);
    await player.setPainting(false);
    await player.seeScreen("Results");
    await desktop.expect(/^Results/);

    await desktop.press("r");
    await player.choose("Rematch");
    await player.see((seen) => seen.screen === "Match" && seen.match?.number === 2);
    await desktop.expect(/^Match/);
  });
}

test("a hidden tab, a reload and a lost picture each keep the seat", async (t) => {
  const server = await startServer(t, { flags: SLOW_BALLS });
  const [host, guest] = [await Player.create(t, browser), await Player.create(t, browser)];
  await host.open(server.url);
  await host.choose("Host");
  await host.seeScreen("Room");
  await guest.open(host.page.url(), "Room");
  await guest.choose("Ready");
  await host.choose("Ready");
  const { room } = await guest.seeScreen("Match");
  const isBack = (seen) => seen.match && seen.room.seat === room.seat && !me(seen).away;

  await guest.setHidden(true);
  const left = (await guest.look()).match.tick;
  const { match } = await host.see((seen) => other(seen).away && seen.match.tick > left + 240);
  await guest.setHidden(false);
  // It skips what it missed, rather than race through it.
  const next = await guest.see((seen) => seen.match?.tick > left + 120);
  assert.ok(next.match.tick >= match.tick - 30, `${next.match.tick} is before ${match.tick}`);
  await host.see((seen) => !other(seen).away);
  await guest.steerBothWays();

  // The host stays away until the server has dropped the connection.
  await host.setHidden(true);
  const hostLeft = (await host.look()).match.tick;
  await guest.reload("Match");
  assert.equal((await guest.see(isBack)).room.members.length, 2);
  await guest.see((seen) => seen.match?.tick > hostLeft + 13 * 60);
  await host.setHidden(false);
  await host.see((seen) => seen.match?.tick > hostLeft + 13 * 60 && seen.room.seat === 0);
  await guest.see((seen) => !other(seen).away);

  await Promise.all([
    guest.page.waitForEvent("load"),
    guest.page.evaluate(() => {
      const context = document.querySelector("canvas").getContext("webgl");
      context.getExtension("WEBGL_lose_context").loseContext();
    }),
  ]);
  assert.equal((await guest.see(isBack)).room.members.length, 2);
});

test("the invite is copied and pasted on plain HTTP", async (t) => {
  const server = await startServer(t);
  const url = server.url.replace("127.0.0.1", PLAIN_HOST);
  const player = await Player.create(t, browser);
  await player.open(url);
  assert.equal(await player.page.evaluate(() => isSecureContext), false);
  await player.choose("Host");
  await player.choose("Copy invite");
  await player.choose("Say something");
  await player.page.locator("#field:focus").waitFor();
  await player.page.keyboard.press("Control+v");
  const link = `${url}${(await player.look()).room.code}#${server.key}`;
  assert.equal(await player.page.inputValue("#field"), link);
});

test("a link that is cut short, or to a room that is gone, says so", async (t) => {
  const server = await startServer(t);
  const player = await Player.create(t, browser);
  await player.open(`${server.url}ABCDEF#${server.key.slice(0, 20)}`);
  await player.seeMessage(/link is damaged/);
  await player.visit(`${server.url}BCDEFG#${server.key}`);
  await player.seeMessage(/room/i);
  assert.equal((await player.look()).room, undefined);
});

test("a tab left open follows its server to a new release", async (t) => {
  const first = await startServer(t);
  const player = await Player.create(t, browser);
  await player.open(first.url);
  await player.choose("Join");
  await player.seeScreen("Rooms");
  await player.page.evaluate(() => navigator.serviceWorker.ready);

  const site = makeFolder();
  cpSync(SITE, site, { recursive: true });
  rmSync(`${site}/index.html.gz`);
  const page = readFileSync(`${site}/index.html`, "utf8");
  writeFileSync(`${site}/index.html`, page.replace(/data-release="\w+"/, 'data-release="next"'));
  await first.stop();
  await startServer(t, { site, port: first.port, data: first.data });
  await waitFor("the new release", () => player.page.locator("[data-release=next]").count());
  await player.seeScreen("Home");
});

test("a picked or dropped level set is played in a room, where a guest downloads it", async (t) => {
  const sample = `${ROOT}/tests/fixtures/levels/Sample`;
  const server = await startServer(t);
  const author = await Player.create(t, browser);
  await author.open(server.url);
  await author.choose("Host");
  await author.choose("Change game");
  const [chooser] = await Promise.all([
    author.page.waitForEvent("filechooser"),
    author.choose("Open file"),
  ]);
  await chooser.setFiles(sample);
  await author.see((seen) => seen.widgets.some((widget) => widget.label === "Starting level"));
  await author.choose("Apply");
  const { room } = await author.seeScreen("Room");

  const guest = await Player.create(t, browser);
  await guest.open(`${server.url}${room.code}`, "Room");
  const [download] = await Promise.all([
    guest.page.waitForEvent("download"),
    guest.choose("Save a copy"),
  ]);
  assert.equal(download.suggestedFilename(), "Sample");
  assert.deepEqual(readFileSync(await download.path()), readFileSync(sample));

  await author.page.evaluate((contents) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([contents], "<b>Dropped.txt"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, readFileSync(sample, "utf8"));
  const names = [];
  guest.page.on("download", (next) => names.push(next.suggestedFilename()));
  await waitFor("the dropped set", async () => {
    await guest.choose("Save a copy");
    return names.includes("_b_Dropped");
  });
});
