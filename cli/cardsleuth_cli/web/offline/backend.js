// The library, run in this browser by workers, so that the page never freezes.

import { keepSite, tellIfLost } from './keeping.js';
import { Lane } from './lane.js';
import { showFailure } from './progress.js';

const HEAVY = ['advise', 'review', 'review_kept'];

// Apart, so that a tap never waits for advice. The second starts only when it is wanted.
const quick = new Lane(60);
const heavy = new Lane(180);

/** @param {{op: string}} request */
export function call(request) {
  return (HEAVY.includes(request.op) ? heavy : quick).ask(JSON.stringify(request));
}

tellIfLost();
// After the start, so that Pyodide comes from the browser's cache and is not downloaded twice.
quick.start().then(keepSite, () => {
  showFailure('The solver did not start. Reload the page.');
  // A newer version of the site may mend it.
  navigator.serviceWorker?.register('service-worker.js').catch(console.warn);
});
