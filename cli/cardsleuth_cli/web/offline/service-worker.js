// Keeps the whole site for use offline. The export puts VERSION and FILES, with their hashes, above.
// A new version takes over once the old one's tabs are closed, so that no page mixes the two.

// Sites at other paths of this host share the caches, and may clear them. snapshot.js uses this name too.
const PREFIX = `cardsleuth ${self.registration.scope} `;
const CACHE = PREFIX + VERSION;

async function keep(cache, file) {
  if (await cache.match(file)) return;
  // With its hash, since the host may have another version by now, or still.
  const response = await fetch(file, { cache: 'no-cache', integrity: FILES[file] });
  if (!response.ok) throw new Error(`${file}: ${response.status}`);
  // A copy, since some hosts redirect index.html and a browser will not open a kept redirect.
  const headers = { 'Content-Type': response.headers.get('Content-Type') ?? '' };
  await cache.put(file, new Response(await response.blob(), { headers }));
}

async function fill() {
  const cache = await caches.open(CACHE);
  await Promise.all(Object.keys(FILES).map((file) => keep(cache, file)));
}

/** Tells a page whether every file is kept, after fetching those that are missing. */
async function refill({ data: pageVersion, ports: [reply] }) {
  await fill().catch(console.warn);
  const kept = await Promise.all(Object.keys(FILES).map((file) => caches.match(file, { cacheName: CACHE })));
  const isWhole = kept.every(Boolean);
  // If the old version has let this one's page through, it has lost its files and is of no more use.
  if (isWhole && pageVersion === VERSION) self.skipWaiting();
  reply.postMessage(isWhole);
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function respond(request) {
  const { origin, pathname } = new URL(request.url);
  const file = origin + pathname.replace(/\/$/, '/index.html');
  return (await caches.match(file, { cacheName: CACHE })) ?? fetch(request);
}

self.addEventListener('install', (event) => event.waitUntil(fill()));
self.addEventListener('message', (event) => event.waitUntil(refill(event)));
self.addEventListener('activate', (event) => event.waitUntil(activate()));
self.addEventListener('fetch', (event) => {
  if (event.request.method === 'GET') event.respondWith(respond(event.request));
});
