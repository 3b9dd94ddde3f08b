// A full party: a desktop client, a phone and 62 bots.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PHONE, Player, brightShare, launchBrowser } from "./player.js";
import { startBots, startDesktop, startServer, waitFor } from "./programs.js";

const BOARDS = 64;

const browser = await launchBrowser();
after(() => browser.close());

const named = (rows, name) => rows.find((row) => row.name === name);

test("a desktop, a phone and 62 bots play two rounds to the podium", async (t) => {
  const server = await startServer(t);
  const phone = await Player.create(t, browser, PHONE);
  await phone.open(server.url);
  // The choice of a time limit goes round from the longest to the shortest.
  for (const label of ["Party", "Host a party", "Change game", "Time limit", "Apply"]) {
    await phone.choose(label);
  }
  const { room, name } = await phone.seeScreen("Room");
  const desktop = await startDesktop(t, server, "party", room.code);
  startBots(t, server, room.code, BOARDS - 2);
  await phone.see((seen) => seen.room.members.length === BOARDS);
  await desktop.press("Return");
  await phone.choose("Ready");

  await desktop.expect(/^Match - Party, round 1, 64 left/);
  const { party } = await phone.seeScreen("Match");
  assert.equal(party.boards.length, BOARDS);
  assert.equal(party.boards[party.own].name, name);
  await desktop.point(0.6);
  await phone.see((seen) => named(seen.party.boards, "Desk").paddle > 300);
  await desktop.minimise();
  await phone.choose("Leader");
  await phone.see((seen) => seen.party.targeting === "Leader");
  await phone.steerBothWays();
  await phone.setPainting(true);
  await waitFor("a picture", async () => brightShare(await phone.picture()) > 0.01);
  await phone.setPainting(false);

  let earlier = [];
  for (const round of [1, 2]) {
    // News of the next round comes a frame before the podium goes.
    const isPodium = ({ screen, party }) =>
      screen === "Podium" && party.round === round && party.left === 0 && party.standings.length;
    const { boards, standings } = (await phone.see(isPodium)).party;
    const winner = boards.find((board) => board.place === 1);
    await desktop.expect(new RegExp(`^Podium - Round ${round}, won by ${winner.name} `));
    assert.equal(boards.filter((board) => board.place > 0).length, BOARDS);
    assert.equal(standings.length, BOARDS);
    assert.ok(named(boards, "Desk") && named(boards, name));
    assert.ok(named(standings, winner.name).gained > 0);
    for (const row of standings) {
      assert.equal(row.points, (named(earlier, row.name)?.points ?? 0) + row.gained);
    }
    earlier = standings;
  }
});
