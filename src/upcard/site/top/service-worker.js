// Keeps one version of the site for use with no network. The build puts SITE above this line.
//
// Files are kept under their digests, so a new version fetches only those that have changed. It
// is installed only once it has them all, and takes over only when no other tab needs the old.

const SCOPE = self.registration.scope;
const CACHE = `upcard:${new URL(SCOPE).pathname}`;
const TEXTS = new Map([
  ["", [SITE.page, "text/html; charset=utf-8"]],
  ["index.html", [SITE.page, "text/html; charset=utf-8"]],
  ["manifest.webmanifest", [SITE.manifest, "application/manifest+json"]],
]);

const keyOf = (path) => `${SCOPE}kept/${encodeURIComponent(SITE.digests[path])}`;

addEventListener("install", (event) => {
  event.waitUntil(Promise.all(Object.keys(SITE.digests).map(kept)));
});

addEventListener("activate", (event) => event.waitUntil(tidy().then(() => clients.claim())));

addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const path = (origin + pathname).slice(SCOPE.length);
  if (!(origin + pathname).startsWith(SCOPE)) return;
  if (TEXTS.has(path)) {
    const [text, type] = TEXTS.get(path);
    event.respondWith(new Response(text, { headers: { "Content-Type": type } }));
  } else if (Object.hasOwn(SITE.digests, path)) {
    event.respondWith(kept(path).then(asIfAskedFor, () => fetch(event.request)));
  }
});

addEventListener("message", (event) => {
  if (event.data === "take over") event.waitUntil(takeOverIfAlone());
  if (event.data === "version") event.source.postMessage(SITE.version);
});

async function kept(path) {
  const cache = await caches.open(CACHE);
  const found = await cache.match(keyOf(path), { ignoreVary: true });
  if (found) return found;
  // If the browser's own copy is wrong, ask the server again.
  const ask = (cache) => fetch(path, { integrity: SITE.digests[path], cache });
  const fetched = await ask("force-cache").catch(() => ask("reload"));
  await cache.put(keyOf(path), fetched.clone());
  return fetched;
}

/** A script's imports are found from its response's address, which may be an older version's. */
const asIfAskedFor = (response) => new Response(response.body, { headers: response.headers });

async function tidy() {
  const cache = await caches.open(CACHE);
  const wanted = new Set(Object.keys(SITE.digests).map(keyOf));
  const unwanted = (await cache.keys()).filter(({ url }) => !wanted.has(url));
  await Promise.all(unwanted.map((request) => cache.delete(request)));
}

async function takeOverIfAlone() {
  const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
  if (tabs.filter(({ url }) => url.startsWith(SCOPE)).length <= 1) await skipWaiting();
}
