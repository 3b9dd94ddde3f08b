// What covers the canvas while the game loads, and once it cannot go on.
const cover = /** @type {HTMLElement} */ (document.getElementById("cover"));

/** @param {string} selector */
const part = (selector) => /** @type {HTMLElement} */ (cover.querySelector(selector));

/** @param {number} share From 0 to 1. */
export function showProgress(share) {
  part("progress").setAttribute("value", String(share));
}

export function uncover() {
  cover.hidden = true;
}

/**
 * @param {string} title
 * @param {string} advice
 */
export function fail(title, advice) {
  part("#failure h2").textContent = title;
  part("#failure p").textContent = advice;
  part("#failure button").onclick = () => location.reload();
  part("#loading").hidden = true;
  part("#failure").hidden = cover.hidden = false;
}
