// The player's files. Each is one entry of localStorage, with a character for each byte, so a save
// is finished when it returns. Nothing is cached, since another tab may have changed it.
const CHARACTERS_PER_CALL = 8192;

/** Files that last only as long as the page. @type {Map<string, Uint8Array>} */
export const temporary = new Map();

const storage = (() => {
  try {
    return /** @type {Storage | null} */ (localStorage);
  } catch {
    return null;
  }
})();

export const isBlocked = !storage;

/** @param {string} path */
export function size(path) {
  return (temporary.get(path) ?? storage?.getItem(path))?.length ?? -1;
}

/** A missing file reads as empty. @param {string} path */
export function read(path, limit = Infinity) {
  const held = temporary.get(path);
  if (held) {
    return held.slice(0, limit);
  }
  const text = storage?.getItem(path) ?? "";
  return new Uint8Array(Math.min(text.length, limit)).map((_, i) => text.charCodeAt(i));
}

/**
 * @param {string} path
 * @param {Uint8Array} bytes
 */
export function write(path, bytes) {
  if (!storage) {
    temporary.set(path, bytes);
    return true;
  }
  let text = "";
  for (let at = 0; at < bytes.length; at += CHARACTERS_PER_CALL) {
    text += String.fromCharCode(...bytes.subarray(at, at + CHARACTERS_PER_CALL));
  }
  try {
    storage.setItem(path, text);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} path */
export function remove(path) {
  temporary.delete(path);
  storage?.removeItem(path);
}

/** @param {string} folder */
export function list(folder) {
  const paths = [...temporary.keys(), ...Object.keys(storage ?? {})];
  const inside = paths.filter((path) => path.startsWith(`${folder}/`));
  return inside.map((path) => path.slice(folder.length + 1));
}
