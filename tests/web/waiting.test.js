// This mostly sleeps, so scripts/test-web runs it beside the others.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Player, launchBrowser, me, other } from "./player.js";
import { startServer } from "./programs.js";

const browser = await launchBrowser();
after(() => browser.close());

test("someone who makes a room and hides the tab for two minutes still owns it", async (t) => {
  const server = await startServer(t);
  const host = await Player.create(t, browser);
  await host.open(server.url);
  await host.choose("Host");
  await host.seeScreen("Room");
  await host.setHidden(true);
  await sleep(120_000);

  const guest = await Player.create(t, browser);
  assert.equal(other(await guest.open(host.page.url(), "Room")).owner, true);
  await host.setHidden(false);
  assert.equal(me(await host.see(other)).owner, true);
});
