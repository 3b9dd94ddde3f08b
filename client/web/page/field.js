// A real input over the text field being edited. Only that raises a phone's keyboard, and it brings
// input methods, selection and pasting with it.
import * as game from "./game.js";

export const input = /** @type {HTMLInputElement} */ (document.getElementById("field"));

let shownId = 0;
let shownText = "";
let isComposing = false;
let wasEdited = false;

/**
 * @param {{id: number, label: string, text: string, secret: boolean}} field
 * @param {DOMRect} place
 */
export function show({ id, label, text, secret }, place) {
  const isNew = id !== shownId;
  // The game may tidy or refuse what was typed. Leave that alone until it is whole and settled.
  const isReplaced = text !== shownText && !wasEdited && !isComposing;
  if ((isNew || isReplaced) && input.value !== text) {
    input.value = text;
  }
  shownId = id;
  shownText = text;
  wasEdited = false;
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
    wasEdited = true;
    game.editField(input.value);
    game.frame();
  });
}
