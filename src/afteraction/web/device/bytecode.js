// Python's archives with bytecode added, which the first start keeps for later ones. The app works without them.

// By this name, the service worker clears it when a new version takes over.
const CACHE = `afteraction ${new URL("../../", import.meta.url)} bytecode`;

/** @param {string} url */
const keyOf = (url) => `${url}?bytecode`;

/** @param {string} url */
export async function kept(url) {
  try {
    return await (await caches.match(keyOf(url), { cacheName: CACHE }))?.blob();
  } catch {
    return undefined; // there are no caches over plain HTTP, or where storage is refused
  }
}

/**
 * @param {string} url
 * @param {() => Promise<Iterable<{ toJs: () => BodyInit } | undefined>>} steps `with_bytecode` in site/bytecode.py.
 */
export async function keep(url, steps) {
  try {
    const cache = await caches.open(CACHE);
    if (await cache.match(keyOf(url))) return;
    for (const archive of await steps()) {
      if (archive) await cache.put(keyOf(url), new Response(archive.toJs()));
      else await new Promise((next) => setTimeout(next));
    }
  } catch {
    // The next start tries again.
  }
}
