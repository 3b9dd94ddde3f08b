// The level editor in a browser: files in and out, and work that outlives its tab.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { Player, launchBrowser } from "./player.js";
import { ROOT, startStaticHost, waitFor } from "./programs.js";

const SAMPLE = `${ROOT}/tests/fixtures/levels/Sample`;
const browser = await launchBrowser();
after(() => browser.close());

const seeTitle = (player, pattern) =>
  waitFor(pattern, async () => pattern.test(await player.page.title()));

async function download(player) {
  await player.choose("Menu");
  const [file] = await Promise.all([
    player.page.waitForEvent("download"),
    player.choose("Download"),
  ]);
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
}

test("a set is picked, changed, recovered in a new tab, downloaded and dropped", async (t) => {
  const { url } = await startStaticHost(t);
  const first = await Player.create(t, browser);
  await first.open(url);
  await first.choose("Level editor");
  await first.seeScreen("Level editor");
  await first.page.keyboard.press("Control+o");
  const [chooser] = await Promise.all([
    first.page.waitForEvent("filechooser"),
    first.choose("Pick a file"),
  ]);
  await chooser.setFiles(SAMPLE);
  await seeTitle(first, /Level editor - Sample - /);
  const original = await download(first);
  assert.deepEqual(original, { name: "Sample", text: readFileSync(SAMPLE, "utf8") });

  await first.choose("Seed");
  await first.choose("Grid");
  await seeTitle(first, /not saved/);
  const second = await first.newTab();
  await first.page.close();
  await second.open(url);
  await second.choose("Level editor");
  await second.choose("Recover");
  const { text } = await download(second);
  const changes = [...text].filter((character, at) => character !== original.text[at]);
  assert.deepEqual(changes, ["!"]);

  await second.page.evaluate((contents) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([contents], "Dropped"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, text);
  await second.choose("Discard");
  await seeTitle(second, /Level editor - Dropped - /);
  await second.page.keyboard.press("Control+s");
  await second.choose("Save");
  await second.seeMessage(/Saved Dropped/);
  const stored = await second.page.evaluate(() => localStorage["breakout/levels/Dropped"]);
  assert.equal(Buffer.from(stored, "latin1").toString(), text);
});
