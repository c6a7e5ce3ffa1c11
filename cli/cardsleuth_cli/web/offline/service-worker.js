// Keeps the whole site for use offline. The export puts FILES and VERSION, their hash, above.
// A new version takes over once the old one's tabs are closed, so that no page mixes the two.

// Sites at other paths of this host share the caches. snapshot.js uses this name too.
const PREFIX = `cardsleuth ${self.registration.scope} `;
const CACHE = PREFIX + VERSION;

async function keep(cache, file) {
  const response = await fetch(file, { cache: 'no-cache' });
  if (!response.ok) throw new Error(`${file}: ${response.status}`);
  // A copy, since some hosts redirect index.html and a browser will not open a kept redirect.
  const headers = { 'Content-Type': response.headers.get('Content-Type') ?? '' };
  await cache.put(file, new Response(await response.blob(), { headers }));
}

async function install() {
  const cache = await caches.open(CACHE);
  await Promise.all(FILES.map((file) => keep(cache, file)));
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

self.addEventListener('install', (event) => event.waitUntil(install()));
self.addEventListener('activate', (event) => event.waitUntil(activate()));
self.addEventListener('fetch', (event) => {
  if (event.request.method === 'GET') event.respondWith(respond(event.request));
});
