// Replays and level sets that leave the page as downloads, and come into it picked or dropped.
import * as files from "./files.js";
import * as game from "./game.js";

const MAX_REPLAY_MEBIBYTES = 64;
const DOWNLOAD_TIME_MS = 60_000;

const picker = /** @type {HTMLInputElement} */ (document.getElementById("picker"));

/** @param {string} path */
export function download(path) {
  downloadBytes(path.slice(path.lastIndexOf("/") + 1), files.read(path));
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function downloadBytes(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_TIME_MS);
}

export function pick() {
  picker.value = "";
  picker.click();
}

/** @param {File | undefined} file */
async function open(file) {
  if (!file) {
    return;
  }
  if (file.size > MAX_REPLAY_MEBIBYTES << 20) {
    game.report(`${file.name} is not a replay or a level set: it is larger than ${MAX_REPLAY_MEBIBYTES} MiB.`);
    return;
  }
  const contents = await file.arrayBuffer().catch(() => null);
  if (!contents) {
    game.report(`The browser could not read ${file.name}.`);
    return;
  }
  const path = `opened/${file.name}`;
  files.temporary.set(path, new Uint8Array(contents));
  game.openFile(path);
  files.temporary.delete(path);
}

export function listen() {
  picker.addEventListener("change", () => open(picker.files?.[0]));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    open(event.dataTransfer?.files[0]);
  });
}
