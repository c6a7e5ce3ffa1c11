// Readies the site for later visits: its files for use offline, and the snapshot for a short start.

import { showFailure, showLine, showStage } from './progress.js';
import { VERSION } from './site.js';
import { CACHE } from './snapshot.js';
import { ensureSnapshot } from './workers.js';

/** @type {(keeper: ServiceWorker, states: string[]) => Promise<void>} */
async function outlast(keeper, states) {
  while (states.includes(keeper.state)) {
    await new Promise((resolve) => keeper.addEventListener('statechange', resolve, { once: true }));
  }
}

/** The service worker that the next visit will get. */
async function newestKeeper() {
  const site = await navigator.serviceWorker.register('service-worker.js');
  // Lost files can be fetched again only in the version that the host has now. Offline, this fails.
  if (site.active) await site.update().catch(() => {});
  const first = !site.active && (site.installing ?? site.waiting);
  if (first) await outlast(first, ['installing', 'installed', 'activating']);
  if (site.installing) await outlast(site.installing, ['installing']);
  return site.waiting ?? site.active;
}

/** Whether the cache holds every file, once those that it lacks have been fetched. */
async function keepFiles() {
  const keeper = await newestKeeper();
  if (!keeper) return false;
  const { port1, port2 } = new MessageChannel();
  keeper.postMessage(navigator.serviceWorker.controller && VERSION, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

async function keepAll() {
  showStage('Keeping the site for use offline…');
  if (!(await keepFiles().catch(console.warn))) {
    return showFailure(
      isSecureContext ? 'The site cannot be kept for use offline.' : 'Use offline needs HTTPS.',
    );
  }
  showStage('Ready for use offline. Finishing up…');
  await ensureSnapshot().catch((error) => console.warn('No snapshot could be kept.', error));
  showStage('Ready for use offline.');
}

/** Any site on this host may have cleared the cache. */
export async function tellIfLost() {
  const kept = await self.caches?.match('index.html', { cacheName: CACHE }).catch(console.warn);
  if (!kept) showLine();
}

/** Now, and whenever the player or the network comes back. */
export function keepSite() {
  let keeping = keepAll();
  function again() {
    if (!document.hidden) keeping = keeping.then(tellIfLost).then(keepAll);
  }
  document.addEventListener('visibilitychange', again);
  window.addEventListener('online', again);
}
