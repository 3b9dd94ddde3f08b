// SDL cancels every key that reaches it, so the browser's own keys are stopped on the way there.
import { input } from "./field.js";
import * as game from "./game.js";

const FIELD_EXITS = ["Enter", "Escape", "Tab", "ArrowUp", "ArrowDown"];
const GAME_FUNCTION_KEYS = ["F3"];
const EDITOR_LETTERS = "ACDOSVXYZ";
const SHIFTED_EDITOR_LETTERS = "SZ";

/** SDL must see Ctrl itself go down, too. @param {KeyboardEvent} event */
function isEditorChord(event) {
  // A key with no Latin letter counts as the one in its place on a US keyboard.
  const letter = /^[a-z]$/i.test(event.key) ? event.key : /^Key(.)$/.exec(event.code)?.[1];
  const letters = event.shiftKey ? SHIFTED_EDITOR_LETTERS : EDITOR_LETTERS;
  const isWanted = letter
    ? letters.includes(letter.toUpperCase())
    : ["Control", "Meta", "Shift"].includes(event.key);
  return isWanted && input.hidden && game.takesChords();
}

/** @param {KeyboardEvent} event */
function isForGame(event) {
  if (event.altKey || event.isComposing) {
    return false;
  }
  if (event.ctrlKey || event.metaKey) {
    return isEditorChord(event);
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
