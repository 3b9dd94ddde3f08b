// Keeps one release of the site for use offline. The page itself comes from the network whenever
// that answers, and it names every other file by its contents, so no file is ever stale.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const FILES = "@files@".split(" ");
// One origin may hold several copies of the site.
const CACHE_PREFIX = `breakout ${worker.registration.scope} `;
const CACHE = `${CACHE_PREFIX}@release@`;
const PAGE_TIMEOUT_MS = 5000;

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll([new Request("./", { cache: "no-cache" }), ...FILES]);
  await worker.skipWaiting();
}

async function dropOtherReleases() {
  for (const name of await caches.keys()) {
    if (name.startsWith(CACHE_PREFIX) && name !== CACHE) {
      await caches.delete(name);
    }
  }
}

/** @param {Request | string} request */
const cached = (request) => caches.match(request, { cacheName: CACHE, ignoreVary: true });

/** @param {Request} request */
async function fetchPage(request) {
  const signal = AbortSignal.timeout(PAGE_TIMEOUT_MS);
  const fresh = await fetch(request.url, { cache: "no-cache", redirect: "manual", signal }).catch(
    () => Response.error(),
  );
  // A proxy answers with a 5xx status while its server is down.
  const isReachable = fresh.type !== "error" && fresh.status < 500;
  return isReachable ? fresh : ((await cached("./")) ?? fresh);
}

/** @param {Request} request */
async function fetchFile(request) {
  return (await cached(request)) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));
worker.addEventListener("fetch", (event) => {
  const folder = new URL("./", event.request.url).href;
  const name = new URL(event.request.url).pathname.replace(/.*\//, "");
  if (folder !== worker.registration.scope) {
    return;
  }
  if (FILES.includes(name)) {
    event.respondWith(fetchFile(event.request));
  } else if (event.request.mode === "navigate" && /^([^.]*|index\.html)$/.test(name)) {
    event.respondWith(fetchPage(event.request));
  }
});
