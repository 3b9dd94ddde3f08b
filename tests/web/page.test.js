// The page itself: its size, loading, keys, text and fit.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { PHONE, Player, brightShare, launchBrowser } from "./player.js";
import { SITE, startStaticHost, waitFor } from "./programs.js";

const browser = await launchBrowser();
after(() => browser.close());

test("the whole site is at most 1.5 MB gzipped", () => {
  const names = readdirSync(SITE).filter((name) => !name.endsWith(".gz"));
  assert.ok(names.some((name) => name.endsWith(".wasm")));
  const size = names.reduce(
    (sum, name) => sum + gzipSync(readFileSync(`${SITE}/${name}`)).length,
    0,
  );
  assert.ok(size <= 1_500_000, `it is ${size} bytes`);
});

test("a failed download says why, and Reload tries again", async (t) => {
  const host = await startStaticHost(t);
  const player = await Player.create(t, browser);
  host.missing = /\.wasm$/;
  await player.visit(host.url);
  await player.page.getByRole("alert").getByText("answered 404").waitFor();
  host.missing = /^$/;
  await player.page.getByRole("button", { name: "Reload" }).click();
  await player.seeScreen("Home");
  assert.equal(await player.page.getAttribute("progress", "value"), "1");
});

test("only the game's keys are taken", async (t) => {
  const player = await Player.create(t, browser);
  await player.open((await startStaticHost(t)).url);
  const isTaken = (key) =>
    player.page.evaluate(
      (init) => !document.body.dispatchEvent(new KeyboardEvent("keydown", init)),
      { bubbles: true, cancelable: true, code: key.key, ...key },
    );
  for (const key of [
    ...["F5", "F11", "F12"].map((name) => ({ key: name })),
    { key: "l", code: "KeyL", ctrlKey: true },
    { key: "r", code: "KeyR", metaKey: true },
    { key: "ArrowLeft", altKey: true },
  ]) {
    assert.equal(await isTaken(key), false, JSON.stringify(key));
  }
  assert.equal(await isTaken({ key: "ArrowDown" }), true);
});

test("on a phone, a tap starts the sound and puts a real input over a field", async (t) => {
  const player = await Player.create(t, browser, PHONE);
  await player.page.addInitScript(() => {
    window.AudioContext = class extends AudioContext {
      constructor() {
        super();
        window.sound = this;
        this.suspend(); // as a phone does
      }
    };
    // A phone raises its keyboard only for an input that gets the focus during a touch.
    addEventListener("touchend", (event) => (window.touch = event), { capture: true });
    addEventListener("focusin", () => (window.focusedByTouch = window.touch.eventPhase > 0));
  });
  await player.open((await startStaticHost(t)).url);
  await player.page.waitForFunction("sound.state === 'suspended'");
  await player.choose("Settings");
  await player.page.waitForFunction("sound.state === 'running'");

  await player.choose("Name");
  const box = await player.page.locator("#field:focus").boundingBox();
  const field = (await player.look()).widgets.find((widget) => widget.label === "Name");
  assert.ok(Math.hypot(box.x + box.width / 2 - field.x, box.y + box.height / 2 - field.y) < 2);
  assert.equal(await player.page.evaluate("focusedByTouch"), true);
  await player.page.keyboard.press("Control+a");
  await player.page.keyboard.insertText("ゆき 🙂"); // with no key codes, as from a phone
  await player.see((seen) => seen.name === "ゆき 🙂");
});

test("letters that the site's font lacks are drawn", async (t) => {
  const player = await Player.create(t, browser);
  await player.open((await startStaticHost(t)).url);
  const pictures = [];
  // A missing letter is the same box, whichever it is.
  for (const name of ["אבגד", "הוזח"]) {
    const settings = JSON.stringify({ version: 1, name });
    const bytes = Buffer.from(settings).toString("latin1");
    await player.page.evaluate(
      (text) => localStorage.setItem("breakout/settings.json", text),
      bytes,
    );
    await player.reload();
    await player.choose("Settings");
    await player.setPainting(true);
    await player.choose("Reduced motion");
    const { x, y } = (await player.look()).widgets.find((widget) => widget.label === "Name");
    const { data } = await waitFor("the name", async () => {
      const picture = await player.picture({ x: x - 170, y: y - 10, width: 170, height: 20 });
      return brightShare(picture) > 0.005 && picture;
    });
    pictures.push(data.map((value) => value > 160));
  }
  assert.ok(pictures[0].filter((value, at) => value !== pictures[1][at]).length > 60);
});

test("the picture follows the size, the pixel ratio and the safe area", async (t) => {
  const player = await Player.create(t, browser, PHONE);
  await player.open((await startStaticHost(t)).url);
  const device = await player.page.context().newCDPSession(player.page);
  const expectPixels = (width, height) =>
    player.page.waitForFunction(`canvas.width === ${width} && canvas.height === ${height}`);
  await expectPixels(720, 1280);

  await player.page.setViewportSize({ width: 640, height: 360 });
  await expectPixels(1280, 720);
  await player.choose("Settings");
  await player.seeScreen("Settings");
  // Nothing moves on this screen, and a resize wipes the canvas even if its size is the same.
  await player.setPainting(true);
  await player.page.evaluate(() => dispatchEvent(new Event("resize")));
  await waitFor("a picture", async () => brightShare(await player.picture()) > 0.003);
  await player.setPainting(false);

  const metrics = { width: 640, height: 360, deviceScaleFactor: 3, mobile: true };
  await device.send("Emulation.setDeviceMetricsOverride", metrics);
  await expectPixels(1920, 1080);
  await device.send("Emulation.setSafeAreaInsetsOverride", { insets: { right: 40, bottom: 20 } });
  await expectPixels(1800, 1020);
  await player.choose("Back");
  await player.seeScreen("Home");

  await player.steer(1);
  const moved = "scrollX + scrollY + visualViewport.scale - 1 + getSelection().toString().length";
  assert.equal(await player.page.evaluate(moved), 0);
});
