// Loads the C client, gives it frames, and tells it what happens to the page.
import { fail, uncover } from "./cover.js";
import * as device from "./device.js";
import * as field from "./field.js";
import * as files from "./files.js";
import * as game from "./game.js";
import * as keys from "./keys.js";
import * as exchange from "./exchange.js";
import * as site from "./site.js";
import * as socket from "./socket.js";
import * as text from "./text.js";

const HIDDEN_FRAME_MS = 500;
const MAX_FRAMES_PER_GESTURE = 4;
// A device that loses the picture again within this time would reload for ever.
const RELOAD_INTERVAL_MS = 30_000;

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("canvas"));

/** SDL reads the canvas's size and the pixel ratio only on this event. */
const resize = () => dispatchEvent(new Event("resize"));

function runFrames() {
  let ratio = devicePixelRatio;
  requestAnimationFrame(function onFrame() {
    requestAnimationFrame(onFrame);
    if (ratio !== devicePixelRatio) {
      ratio = devicePixelRatio;
      resize();
    }
    game.frame();
  });
  setInterval(() => document.hidden && game.frame(), HIDDEN_FRAME_MS);
  document.addEventListener("visibilitychange", game.frame);
  if (document.hidden) {
    document.dispatchEvent(new Event("visibilitychange")); // SDL takes a new page to be seen
  }
}

function followSize() {
  new ResizeObserver(resize).observe(canvas);
  addEventListener("resize", () => {
    game.redraw(); // any resize wipes the canvas
    game.frame();
  });
  document.addEventListener("fullscreenchange", () => {
    game.fullscreenChanged(Boolean(document.fullscreenElement));
  });
}

/** Sound, copying and a phone's keyboard are allowed only while a gesture is being handled. */
function actOnGestures() {
  for (const type of ["touchend", "mouseup", "keydown"]) {
    addEventListener(type, () => {
      game.resumeSound();
      let frames = 1;
      while (game.frame() && frames < MAX_FRAMES_PER_GESTURE) {
        frames++;
      }
    });
  }
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  // Safari zooms on a pinch whatever the page's styles say.
  addEventListener("gesturestart", (event) => event.preventDefault());
}

/** A reload rebuilds every texture, and reclaims the seat or offers the saved run. */
function reloadOnLostContext() {
  canvas.addEventListener("webglcontextlost", () => {
    game.stop();
    socket.close();
    fail("The picture was lost", "The browser took the graphics away. Reload to go on.");
    if (Date.now() - history.state?.pictureLostAt < RELOAD_INTERVAL_MS) {
      return;
    }
    history.replaceState({ pictureLostAt: Date.now() }, "");
    document.addEventListener("visibilitychange", () => location.reload());
    if (!document.hidden) {
      location.reload();
    }
  });
}

async function main() {
  if (!window.WebAssembly) {
    fail("This browser has no WebAssembly", "Turn it on, or try another browser.");
    return;
  }
  /** @param {string} cause */
  const failToStart = (cause) => fail("The game could not start", `The cause: ${cause}`);
  const page = { device, field, files, exchange, site, socket, text, fail: failToStart };
  const isServer = site.namesRoom || (site.isAtRoot && socket.probe());
  try {
    await Promise.all([game.load(page), text.loadFonts()]);
  } catch (error) {
    fail("The game could not be loaded", `Check your connection. The cause: ${error}`);
    return;
  }
  if (!game.start((await isServer) ? site.link : "", matchMedia("(pointer: coarse)").matches)) {
    return;
  }
  // These come after SDL's own listeners, so each event is already in its queue.
  for (const module of [field, keys, exchange]) {
    module.listen();
  }
  followSize();
  actOnGestures();
  reloadOnLostContext();
  runFrames();
  addEventListener("hashchange", () => location.reload());
  window.breakout = { describe: game.describe };
  uncover();
  site.keepOffline();
}

main();
