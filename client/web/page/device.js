// The clipboard, the wake lock and the full screen.
import * as game from "./game.js";

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let wakeLock;

/** navigator.clipboard needs HTTPS, and this way does not. @param {string} text */
export function copy(text) {
  /** @param {ClipboardEvent} event */
  const supply = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  // Safari copies only while something is selected.
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const source = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  document.body.append(source);
  source.select();
  source.addEventListener("copy", supply);
  const copied = document.execCommand("copy");
  source.remove();
  focused?.focus({ preventScroll: true });
  if (!copied) {
    setTimeout(() => prompt("The browser would not copy this. Copy it from here:", text));
  }
}

/** The browser ends a lock when the tab is hidden, and may refuse one. @param {boolean} wanted */
export function keepAwake(wanted) {
  if (wanted && !document.hidden) {
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => undefined);
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = undefined;
  }
}

/** SDL would show the canvas alone, without the text input. @param {boolean} wanted */
export function setFullscreen(wanted) {
  if (wanted && !document.fullscreenElement && navigator.userActivation?.isActive !== false) {
    document.documentElement.requestFullscreen?.().catch(() => game.fullscreenChanged(false));
  } else if (!wanted && document.fullscreenElement) {
    document.exitFullscreen();
  }
  return !wanted || Boolean(document.fullscreenEnabled);
}
