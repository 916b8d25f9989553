// Keeps the site for use with no network. The build puts SITE, this version, above this line.
//
// Files are kept under their digests, so a new version fetches only those that have changed. Once
// it has them all, it adds itself to a list in the cache. Whichever worker is in charge serves the
// newest version's page from then on, and older files to tabs that are still open. So an update
// never waits for the browser to replace its worker.

const SCOPE = self.registration.scope;
const CACHE = `upcard:${new URL(SCOPE).pathname}`;
const LIST = `${SCOPE}kept/versions`;
const TEXTS = new Map([
  ["", ["page", "text/html; charset=utf-8"]],
  ["index.html", ["page", "text/html; charset=utf-8"]],
  ["manifest.webmanifest", ["manifest", "application/manifest+json"]],
]);

const keyOf = (digest) => `${SCOPE}kept/${encodeURIComponent(digest)}`;

let versions; // newest first; read again for each page

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(tidy().then(() => clients.claim())));
addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  if (!address.startsWith(SCOPE) || event.request.method !== "GET") return;
  const found = find(address.slice(SCOPE.length)).catch(() => null);
  event.respondWith(found.then((response) => response ?? fetch(event.request)));
});

async function install() {
  await Promise.all(Object.entries(SITE.digests).map(([path, digest]) => kept(path, digest)));
  const others = (await readVersions()).filter(({ version }) => version !== SITE.version);
  await writeVersions([SITE, ...others]);
}

/** No tab is left that an older worker served. */
async function tidy() {
  if (self.registration.installing) return;
  const [newest] = await readVersions();
  await writeVersions([newest]);
  const cache = await caches.open(CACHE);
  const wanted = new Set([LIST, ...Object.values(newest.digests).map(keyOf)]);
  const unwanted = (await cache.keys()).filter(({ url }) => !wanted.has(url));
  await Promise.all(unwanted.map((request) => cache.delete(request)));
}

async function find(path) {
  if (!versions || TEXTS.has(path)) versions = await readVersions();
  if (TEXTS.has(path)) {
    const [text, type] = TEXTS.get(path);
    return new Response(versions[0][text], { headers: { "Content-Type": type } });
  }
  const site = versions.find(({ digests }) => Object.hasOwn(digests, path));
  if (!site) return null;
  // Made afresh: a script's imports are found from its address, which may be an older version's.
  const { body, headers } = await kept(path, site.digests[path]);
  return new Response(body, { headers });
}

async function kept(path, digest) {
  const cache = await caches.open(CACHE);
  const found = await cache.match(keyOf(digest), { ignoreVary: true });
  if (found) return found;
  // If the browser's own copy is wrong, ask the server again.
  const ask = (cache) => fetch(path, { integrity: digest, cache });
  await cache.put(keyOf(digest), await ask("force-cache").catch(() => ask("reload")));
  return cache.match(keyOf(digest), { ignoreVary: true });
}

async function readVersions() {
  return (await caches.match(LIST, { cacheName: CACHE }))?.json() ?? [SITE];
}

async function writeVersions(sites) {
  await (await caches.open(CACHE)).put(LIST, new Response(JSON.stringify(sites)));
}
