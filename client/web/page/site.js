// The page as one release of a site: its address, its offline copy, and newer releases.
const release = document.documentElement.dataset.release ?? "";
let address = "";

/** Chat programs add queries to links, and those mean nothing here. */
export const link = location.origin + location.pathname + location.hash;
/** A game server serves the page at its root, and under the code of any room. */
export const isAtRoot = location.pathname === "/";
export const namesRoom = /^\/[^/.]+$/.test(location.pathname);

/** @param {string} wanted */
export function setAddress(wanted) {
  if (wanted !== address) {
    address = wanted;
    history.replaceState(history.state, "", wanted);
  }
}

/** A tab may stay open while its server is upgraded, so each new connection asks. */
export async function reloadIfStale() {
  const page = await fetch("./", { cache: "no-cache" }).then(
    (response) => response.text(),
    () => "",
  );
  const latest = /data-release="(\w+)"/.exec(page)?.[1];
  if (latest && latest !== release) {
    location.reload();
  }
}

/** Browsers allow this on HTTPS and on localhost, unless storage is blocked. */
export async function keepOffline() {
  try {
    await navigator.serviceWorker.register("service-worker.js");
  } catch (error) {
    console.info(`The game will not work offline: ${error}`);
  }
}
