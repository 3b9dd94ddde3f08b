// SDL cancels every key that reaches it, so the browser's own keys are stopped on the way there.
import { input } from "./field.js";

const FIELD_EXITS = ["Enter", "Escape", "Tab", "ArrowUp", "ArrowDown"];
const GAME_FUNCTION_KEYS = ["F3"];

/** @param {KeyboardEvent} event */
function isForGame(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) {
    return false;
  }
  if (!input.hidden) {
    return FIELD_EXITS.includes(event.key);
  }
  return !/^(F\d+|Browser\w+)$/.test(event.key) || GAME_FUNCTION_KEYS.includes(event.key);
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  if (isForGame(event)) {
    event.preventDefault(); // or the key that opens the chat would be typed into it
    return;
  }
  event.stopPropagation();
  if (!input.hidden) {
    input.focus({ preventScroll: true });
  }
}

export function listen() {
  addEventListener("keydown", onKeyDown, { capture: true });
  addEventListener("keypress", (event) => event.stopPropagation(), { capture: true });
}
