// The C client: loading it, and calling the web_ functions of page.h.
import createRuntime from "breakout-runtime";
import { fail, showProgress } from "./cover.js";

/** @type {import("breakout-runtime").Runtime | undefined} */
let runtime;

/** @param {HTMLLinkElement} link */
async function download(link) {
  const response = await fetch(link.href);
  if (!response.ok || !response.body) {
    throw new Error(`the server answered ${response.status}`);
  }
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, output) {
      received += chunk.length;
      showProgress(received / Number(link.dataset.size));
      output.enqueue(chunk);
    },
  });
  // Not every static host knows this type, and compiling from a stream needs it.
  const headers = { "Content-Type": "application/wasm" };
  return new Response(response.body.pipeThrough(counter), { headers });
}

/** @param {object} page What bridge.js calls. */
export async function load(page) {
  const link = /** @type {HTMLLinkElement} */ (document.getElementById("program"));
  const program = await WebAssembly.compileStreaming(download(link));
  runtime = await createRuntime({
    page,
    canvas: document.getElementById("canvas"),
    /** @type {(imports: WebAssembly.Imports, done: Function) => void} */
    instantiateWasm(imports, done) {
      WebAssembly.instantiate(program, imports).then(
        (instance) => done(instance),
        (error) => fail("The game could not start", String(error)),
      );
    },
  });
}

/**
 * After a crash its memory cannot be trusted, so it is not called again.
 * @param {string} name
 * @param {"boolean" | "string" | null} result
 * @param {(string | number | Uint8Array)[]} values
 */
function call(name, result, ...values) {
  const types = values.map((value) => (value instanceof Uint8Array ? "array" : typeof value));
  try {
    return runtime?.ccall(`web_${name}`, result, types, values);
  } catch (error) {
    stop();
    fail("The game has crashed", String(error));
    throw error;
  }
}

export function stop() {
  runtime?.SDL2?.audioContext?.suspend();
  runtime = undefined;
}

export function resumeSound() {
  runtime?.SDL2?.audioContext?.resume();
}

/** @type {(link: string, isHandheld: boolean) => boolean} */
export const start = (link, isHandheld) => call("start", "boolean", link, +isHandheld);
/** @type {() => boolean} */
export const frame = () => call("frame", "boolean");
export const redraw = () => call("redraw", null);
/** @param {Uint8Array} datagram */
export const receive = (datagram) => call("receive", null, datagram, datagram.length);
/** @param {string} text */
export const editField = (text) => call("edit_field", null, text);
/** @param {string} path */
export const openFile = (path) => call("open_file", null, path);
/** @type {() => boolean} */
export const takesChords = () => call("takes_chords", "boolean");
/** @param {boolean} fullscreen */
export const fullscreenChanged = (fullscreen) => call("fullscreen_changed", null, +fullscreen);
/** @param {string} problem */
export const report = (problem) => call("report", null, problem);
export const describe = () => JSON.parse(call("describe", "string"));
