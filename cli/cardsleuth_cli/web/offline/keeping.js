// Readies the site for later visits: its files for use offline, and the snapshot for a short start.

import { showStage } from './progress.js';
import { ensureSnapshot } from './workers.js';

async function keepFiles() {
  const { active, waiting, installing } = await navigator.serviceWorker.register('service-worker.js');
  if (active) return;
  const keeper = installing ?? waiting;
  while (keeper?.state !== 'activated') {
    if (!keeper || keeper.state === 'redundant') throw new Error('A file could not be fetched or stored.');
    await new Promise((resolve) => keeper.addEventListener('statechange', resolve, { once: true }));
  }
}

export async function keepSite() {
  showStage('Keeping the site for use offline…');
  try {
    await keepFiles();
  } catch (error) {
    console.warn('The site cannot be kept for use offline.', error);
    return showStage(
      isSecureContext ? 'The site cannot be kept for use offline.' : 'Use offline needs HTTPS.',
    );
  }
  showStage('Ready for use offline. Finishing up…');
  await ensureSnapshot().catch((error) => console.warn('No snapshot could be kept.', error));
  showStage('Ready for use offline.');
}
