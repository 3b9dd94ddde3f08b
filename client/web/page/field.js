// A real input over the text field being edited. Only that raises a phone's keyboard, and it brings
// input methods, selection and pasting with it.
import * as game from "./game.js";

export const input = /** @type {HTMLInputElement} */ (document.getElementById("field"));

let shownId = 0;
let isComposing = false;

/**
 * @param {{id: number, label: string, text: string, secret: boolean}} field
 * @param {DOMRect} place
 */
export function show({ id, label, text, secret }, place) {
  const isNew = id !== shownId;
  // The game may tidy, refuse or clear the text, but an input method must finish first.
  if ((isNew || !isComposing) && input.value !== text) {
    input.value = text;
  }
  shownId = id;
  Object.assign(input.style, {
    left: `${place.x}px`,
    top: `${place.y}px`,
    width: `${place.width}px`,
    height: `${place.height}px`,
  });
  if (isNew) {
    input.type = secret ? "password" : "text";
    input.placeholder = input.ariaLabel = label;
    input.hidden = false;
    input.focus({ preventScroll: true });
  }
}

export function hide() {
  if (shownId) {
    shownId = 0;
    input.blur();
    input.hidden = true;
  }
}

export function listen() {
  input.addEventListener("compositionstart", () => (isComposing = true));
  input.addEventListener("compositionend", () => (isComposing = false));
  input.addEventListener("input", () => {
    game.editField(input.value);
    game.frame();
  });
}
