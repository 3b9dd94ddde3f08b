// A person at a real Chromium, with a mouse or on a phone.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import { TIMEOUT_MS, waitFor } from "./programs.js";

export const LAPTOP = { viewport: { width: 800, height: 600 } };
export const PHONE = {
  viewport: { width: 360, height: 640 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};
/** A name for the loopback that browsers treat as any plain HTTP site, unlike 127.0.0.1. */
export const PLAIN_HOST = "breakout.test";

export function launchBrowser() {
  return chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    chromiumSandbox: process.getuid() !== 0,
    args: [
      `--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
      "--no-proxy-server",
      "--enable-unsafe-swiftshader", // WebGL with no graphics card
      "--autoplay-policy=document-user-activation-required",
    ],
  });
}

// A driven page is never hidden, so this does to it the worst that browsers do to a hidden tab: it
// gets no frames and no timers.
function allowHiding() {
  let hidden = false;
  const waiting = [];
  const { requestAnimationFrame, setInterval } = window;
  Object.defineProperty(document, "hidden", { get: () => hidden });
  Object.defineProperty(document, "visibilityState", {
    get: () => (hidden ? "hidden" : "visible"),
  });
  window.requestAnimationFrame = (callback) =>
    requestAnimationFrame((time) => (hidden ? waiting.push(callback) : callback(time)));
  window.setInterval = (callback, delay) => setInterval(() => hidden || callback(), delay);
  window.setHidden = (value) => {
    hidden = value;
    dispatchEvent(new Event(hidden ? "blur" : "focus"));
    document.dispatchEvent(new Event("visibilitychange"));
    waiting.splice(0).forEach(requestAnimationFrame.bind(window));
  };
}

// With no graphics card, filling the screen takes most of the processor, so it waits until a test
// wants a picture. Textures are always painted, since they last.
function paintOnRequest() {
  const { drawArrays, bindFramebuffer } = WebGLRenderingContext.prototype;
  let texture = null;
  WebGLRenderingContext.prototype.bindFramebuffer = function (target, framebuffer) {
    texture = framebuffer;
    bindFramebuffer.call(this, target, framebuffer);
  };
  WebGLRenderingContext.prototype.drawArrays = function (...values) {
    if (texture || window.paints) {
      drawArrays.apply(this, values);
    }
  };
}

export class Player {
  /** With a storage of their own. The test fails if their page throws or asks another host. */
  static async create(test, browser, device = LAPTOP) {
    const context = await browser.newContext(device);
    context.setDefaultTimeout(TIMEOUT_MS);
    await context.addInitScript(allowHiding);
    await context.addInitScript(paintOnRequest);
    const player = new Player(await context.newPage(), Boolean(device.hasTouch));
    const faults = [];
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on("request", (request) => {
      const { protocol, host } = new URL(request.url());
      if (protocol.startsWith("http") && host !== player.host) {
        faults.push(`asked for ${request.url()}`);
      }
    });
    test.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    return player;
  }

  constructor(page, hasTouch) {
    this.page = page;
    this.hasTouch = hasTouch;
  }

  async newTab() {
    return new Player(await this.page.context().newPage(), this.hasTouch);
  }

  async visit(url) {
    this.host = new URL(url).host;
    await this.page.goto(url);
  }

  async open(url, screen = "Home") {
    await this.visit(url);
    return this.seeScreen(screen);
  }

  async reload(screen = "Home") {
    await this.page.reload();
    return this.seeScreen(screen);
  }

  /** Nothing while the page loads. */
  look() {
    return this.page.evaluate(() => window.breakout?.describe()).catch(() => undefined);
  }

  /** Waits until what is on the screen passes `check`, and returns it. */
  async see(check) {
    let seen;
    try {
      await waitFor(check, async () => (seen = await this.look()) && check(seen));
    } catch (error) {
      throw new Error(`${error.message}; saw ${JSON.stringify(seen)}`);
    }
    return seen;
  }

  seeScreen(title) {
    return this.see((seen) => seen.screen === title && (title !== "Match" || seen.match));
  }

  seeMessage(pattern) {
    return this.see((seen) => seen.messages.some((message) => pattern.test(message)));
  }

  /** Clicks or taps a widget, once it has stopped moving. */
  async choose(label) {
    let place;
    await this.see((seen) => {
      const before = place;
      place = seen.widgets.findLast((widget) => widget.label === label);
      return place && before?.x === place.x && before?.y === place.y;
    });
    await this.press(place.x, place.y);
  }

  press(x, y) {
    return this.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y);
  }

  /** To the left for -1, and to the right for 1. */
  async steer(direction) {
    const { width, height } = this.page.viewportSize();
    const at = (share) => ({ x: width * (0.5 + direction * share), y: height / 2 });
    if (!this.hasTouch) {
      await this.page.mouse.move(at(0.45).x, at(0.45).y, { steps: 2 });
      return;
    }
    this.touches ??= await this.page.context().newCDPSession(this.page);
    const touch = (type, ...touchPoints) =>
      this.touches.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", at(-0.4));
    await touch("touchMove", at(0));
    await touch("touchMove", at(0.4));
    await touch("touchEnd");
  }

  /** Proves that the paddle obeys, by sending it each way. */
  async steerBothWays() {
    const paddle = async () => (await this.see((seen) => seen.match?.paddle)).match.paddle;
    const obeyed = new Set();
    let direction = -1;
    // It takes turns, since the paddle may start at either end of its lane.
    await waitFor("the paddle to go both ways", async () => {
      direction = -direction;
      const from = await paddle();
      await this.steer(direction);
      for (let looks = 0; looks < 20; looks++) {
        if (((await paddle()) - from) * direction > 20) {
          return obeyed.add(direction).size === 2;
        }
        await sleep(50);
      }
      return false;
    });
  }

  async playUntil(check) {
    const { width, height } = this.page.viewportSize();
    await waitFor(check, async () => {
      const seen = await this.look();
      if (seen.match?.balls.length === 0) {
        await this.press(width / 2, height / 2);
      }
      return check(seen);
    });
  }

  setHidden(hidden) {
    return this.page.evaluate((value) => window.setHidden(value), hidden);
  }

  /** From the next frame on. */
  setPainting(paints) {
    return this.page.evaluate((value) => (window.paints = value), paints);
  }

  async picture(clip) {
    return PNG.sync.read(await this.page.screenshot({ clip }));
  }
}

export const me = (seen) => seen.room?.members.find((member) => member.self);
export const other = (seen) => seen.room?.members.find((member) => !member.self);

/** The share of a picture's pixels that are bright. */
export function brightShare({ data }) {
  let bright = 0;
  for (let at = 0; at < data.length; at += 4) {
    bright += Math.max(data[at], data[at + 1], data[at + 2]) > 160;
  }
  return bright / (data.length / 4);
}
