// Keeps the static site for use offline. scripts/build-site moves it to the top of the site, and fills in two constants.
//
// A release's files lie in a folder of their own and never change, so they come from the cache. The index names that
// folder, so it comes from the network whenever there is one: a returning visitor gets a new release at once.

const RELEASE = "";
const FILES = [""];
const BESIDE_INDEX = ["icon.svg", "licences.txt"];
/** How long a visit waits for the network before it takes the stored index. */
const PATIENCE_MS = 3000;

/** @type {any} The types of a service worker cannot be loaded beside those of a page. */
const worker = self;
const ROOT = new URL(".", location.href).href;
/** Other sites, and other copies of this one, may share the origin. */
const PREFIX = `graphgames ${ROOT} `;
const CACHE = PREFIX + RELEASE;

async function install() {
  const index = await fetch(ROOT, { cache: "reload" });
  if (!(await index.clone().text()).includes(`${RELEASE}/`)) throw new Error("the index is of another release");
  const cache = await caches.open(CACHE);
  await cache.addAll([...BESIDE_INDEX, ...FILES.map((name) => `${RELEASE}/${name}`)]);
  await cache.put(ROOT, index);
  await worker.skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function index(request) {
  const stored = await caches.match(ROOT, { cacheName: CACHE, ignoreVary: true });
  if (!stored) return fetch(request);
  const asked = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  const fresh = asked.then((response) => (response.status < 400 ? response : stored)).catch(() => stored);
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, stored))]);
}

/** @param {Request} request */
const file = async (request) => (await caches.match(request, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);

addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
addEventListener("fetch", (/** @type {any} */ event) => {
  const [address] = event.request.url.split(/[?#]/);
  if (address === ROOT || address === `${ROOT}index.html`) event.respondWith(index(event.request));
  else if (address.startsWith(`${ROOT}${RELEASE}/`) || BESIDE_INDEX.includes(address.slice(ROOT.length))) {
    event.respondWith(file(event.request));
  }
});
