// Keeps one version of the site for use with no network. The build puts that version's list of files before this.
// A new version waits until no page of the old one is open, or until a page that is only starting lets it in.

/** @typedef {Event & { waitUntil: (work: Promise<unknown>) => void }} Lasting */
/** @typedef {Event & { request: Request, respondWith: (response: Promise<Response>) => void }} Fetching */
/**
 * @typedef {object} Scope
 * @property {{ version: string, index: string, files: Record<string, string> }} build `files` has each one's hash.
 * @property {{ scope: string }} registration
 * @property {{ claim: () => Promise<void>, matchAll: (options: object) => Promise<{ url: string }[]> }} clients
 * @property {() => Promise<void>} skipWaiting
 * @property {(event: Lasting) => void} oninstall
 * @property {(event: Lasting) => void} onactivate
 * @property {(event: Lasting) => void} onmessage
 * @property {(event: Fetching) => void} onfetch
 */

const worker = /** @type {Scope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Several sites may share an origin, and so its caches.
const PREFIX = `afteraction ${scope} `;
const CACHE = PREFIX + worker.build.version;
const NAMED_BY_CONTENT = /^(app|pyodide)-/;

/**
 * The hash refuses a file that is half uploaded, or a host's own page in place of a missing one.
 * @param {Cache} cache
 * @param {string} path
 * @param {string} integrity
 */
async function keep(cache, path, integrity) {
  const neverChanges = NAMED_BY_CONTENT.test(path);
  const earlier = neverChanges && await caches.match(path);
  await cache.put(path, earlier || await fetch(path, { integrity, cache: neverChanges ? "default" : "no-cache" }));
}

async function install() {
  const cache = await caches.open(CACHE);
  await Promise.all(Object.entries(worker.build.files).map(([path, integrity]) => keep(cache, path, integrity)));
}

async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

async function takeOverIfAlone() {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (pages.filter((page) => page.url.startsWith(scope)).length === 1) await worker.skipWaiting();
}

/** @param {Request} request */
async function respond(request) {
  const [path] = request.url.split(/[?#]/);
  if (path === scope || path === `${scope}index.html`) {
    return new Response(worker.build.index, { headers: { "Content-Type": "text/html; charset=utf-8" } });
  }
  return await caches.match(request, { cacheName: CACHE, ignoreVary: true }) ?? fetch(request);
}

worker.oninstall = (/** @type {Lasting} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {Lasting} */ event) => event.waitUntil(activate());
worker.onmessage = (/** @type {Lasting} */ event) => event.waitUntil(takeOverIfAlone());
worker.onfetch = (/** @type {Fetching} */ event) => event.respondWith(respond(event.request));
