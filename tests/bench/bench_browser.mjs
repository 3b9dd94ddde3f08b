// The browser client in Chromium: how soon a link leads to a moving ball, and how long a frame
// takes to build. It prints a Markdown table, and fails if a target is missed.
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { LAPTOP, Player, launchBrowser } from "../web/player.js";
import { startServer, waitFor } from "../web/programs.js";

const BITS_PER_MS = 10_000;
const ROUND_TRIP_MS = 50;
const VISITS = 5;
const FRAME_SECONDS = 30;
const START_TARGET_MS = 3000;
const FRAME_TARGET_MS = 4;

/** Runs `work` with a place to leave what must be undone. */
async function withCleanup(work) {
  const steps = [];
  try {
    return await work({ after: (step) => steps.push(step) });
  } finally {
    for (const step of steps.reverse()) {
      await step();
    }
  }
}

/** One direction of a link, which all connections share. It returns when bytes will arrive. */
function makeWire() {
  let freeAt = 0;
  return (size) => {
    freeAt = Math.max(freeAt, performance.now()) + (size * 8) / BITS_PER_MS;
    return freeAt + ROUND_TRIP_MS / 2;
  };
}

function carry(from, to, wire) {
  let delivered = Promise.resolve();
  const deliver = (size, act) => {
    const due = wire(size);
    delivered = delivered.then(() => sleep(Math.max(0, due - performance.now()))).then(act);
  };
  from.on("data", (bytes) => deliver(bytes.length, () => to.write(bytes)));
  from.on("close", () => deliver(0, () => to.destroy()));
}

// Chromium's own throttling does not charge for opening a connection. This proxy does.
async function startSlowLink(scope, port) {
  const [up, down] = [makeWire(), makeWire()];
  const proxy = createServer({ noDelay: true }, async (browser) => {
    const server = connect({ port, host: "127.0.0.1", noDelay: true });
    [browser, server].forEach((socket) => socket.on("error", () => socket.destroy()));
    await sleep(ROUND_TRIP_MS);
    carry(browser, server, up);
    carry(server, browser, down);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  scope.after(() => proxy.close());
  return proxy.address().port;
}

function noteFirstMovingBall() {
  let before;
  requestAnimationFrame(function watch() {
    const ball = window.breakout?.describe().match?.balls[0];
    if (ball && before && ball.y !== before.y) {
      window.ballMovedAt = performance.now();
    } else {
      before = ball;
      requestAnimationFrame(watch);
    }
  });
}

/** With an empty cache, into a match that is under way. */
async function timeVisit(scope, browser, link) {
  const guest = await Player.create(scope, browser);
  await guest.page.addInitScript(noteFirstMovingBall);
  await guest.visit(link);
  return waitFor("a moving ball", () => guest.page.evaluate("window.ballMovedAt"));
}

function timeEachFrame() {
  const request = window.requestAnimationFrame;
  window.frameTimes = [];
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      const start = performance.now();
      callback(time);
      window.frameTimes.push(performance.now() - start);
    });
}

async function timeFrames(scope, browser, link) {
  const guest = await Player.create(scope, browser, {
    ...LAPTOP,
    viewport: { width: 1280, height: 720 },
  });
  await guest.page.addInitScript(timeEachFrame);
  await guest.open(link, "Match");
  await guest.page.evaluate("frameTimes = []");
  for (let second = 0; second < FRAME_SECONDS && (await guest.look()).match; second++) {
    await sleep(1000);
  }
  return guest.page.evaluate("frameTimes");
}

/** Returns the link to a running co-op match, in which a bot plays for its absent maker. */
async function startMatch(scope, browser) {
  const server = await startServer(scope);
  const maker = await Player.create(scope, browser);
  await maker.open(server.url);
  await maker.choose("Host");
  await maker.choose("Ready");
  await maker.see((seen) => seen.match?.balls.length > 0);
  await maker.setHidden(true);
  const link = new URL(maker.page.url());
  link.port = await startSlowLink(scope, server.port);
  return link.href;
}

function percentile(values, share) {
  return [...values].sort((a, b) => a - b)[Math.floor((values.length - 1) * share)];
}

const browser = await launchBrowser();
const inMatch = (measure) =>
  withCleanup(async (scope) => measure(scope, browser, await startMatch(scope, browser)));
const visits = [];
for (let i = 0; i < VISITS; i++) {
  visits.push(await inMatch(timeVisit));
}
const frames = await inMatch(timeFrames);
console.log(`Chromium ${browser.version()}\n\n| Measure | Result | Target |\n|---|---|---|`);
await browser.close();

const rows = [
  [`Link to a moving ball, median of ${VISITS}`, percentile(visits, 0.5), START_TARGET_MS],
  ["Link to a moving ball, slowest", percentile(visits, 1)],
  [`Building a frame, median of ${frames.length}`, percentile(frames, 0.5)],
  ["Building a frame, p99", percentile(frames, 0.99), FRAME_TARGET_MS],
];
for (const [name, result, target] of rows) {
  const missed = result >= target;
  const verdict = target ? `${target} ms${missed ? ", MISSED" : ""}` : "";
  console.log(`| ${name} | ${result.toFixed(result < 100 ? 1 : 0)} ms | ${verdict} |`);
  process.exitCode ||= Number(missed);
}
