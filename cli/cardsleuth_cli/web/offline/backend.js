// The library, run in this browser by workers, so that the page never freezes.

import { VERSION } from './site.js';
import { CACHE, discardSnapshot, hasSnapshot } from './snapshot.js';

const HEAVY = ['advise', 'review', 'review_kept'];
const RESTORE_SECONDS = 20;
const SNAPSHOT_SECONDS = 180;
const UNAVAILABLE = 'The solver could not run. Connect to the internet and reload the page.';

// The line that tells a first visit how far the site has come, and a later one if it is no longer kept.

const line = /** @type {HTMLElement} */ (document.getElementById('progress'));
const words = /** @type {HTMLElement} */ (line.querySelector('span'));
const bar = /** @type {HTMLProgressElement} */ (line.querySelector('progress'));

// Settled before the page is drawn, so that no button moves unless something is amiss.
line.hidden = Boolean(navigator.serviceWorker?.controller);

function showLine() {
  line.hidden = false;
}

/** @param {string} text */
function showStage(text) {
  words.textContent = text;
  bar.hidden = true;
}

/** @param {string} text */
function showFailure(text) {
  showStage(text);
  showLine();
}

/** @param {number} share of the solver's files */
function showFetched(share) {
  // Only the first start is told of, and not a second solver's.
  if (bar.hidden) return;
  bar.value = share;
  if (share >= 1) showStage('Starting the solver…');
}

// The page's end of worker.js.

class TooLate extends Error {}

/**
 * The worker's next answer. It is ended if it fails or runs out of time.
 * @type {(worker: Worker, seconds?: number) => Promise<string>}
 */
function replyOf(worker, seconds) {
  return new Promise((resolve, reject) => {
    const timer = seconds && setTimeout(() => fail(new TooLate()), seconds * 1000);
    /** @param {unknown} cause */
    function fail(cause) {
      clearTimeout(timer);
      worker.terminate();
      reject(cause);
    }
    worker.onerror = fail;
    worker.onmessage = ({ data }) => {
      if (data.failure) return fail(data.failure);
      if ('fetched' in data) return showFetched(data.fetched);
      clearTimeout(timer);
      resolve(data.answer);
    };
  });
}

/** @type {(name: 'plain' | 'from-snapshot' | 'take-snapshot', seconds?: number) => Promise<Worker>} */
async function startWorker(name, seconds) {
  const worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module', name });
  await replyOf(worker, seconds);
  return worker;
}

async function startSolver() {
  try {
    if (await hasSnapshot()) return await startWorker('from-snapshot', RESTORE_SECONDS);
  } catch (error) {
    console.warn('The snapshot failed, so the solver starts without it.', error);
    await discardSnapshot().catch(console.warn);
  }
  // With no limit, since it may be a long download.
  return startWorker('plain');
}

/** In a worker of its own, which is given no request, so that no game can be in the snapshot. */
async function ensureSnapshot() {
  if (!(await hasSnapshot())) (await startWorker('take-snapshot', SNAPSHOT_SECONDS)).terminate();
}

/** One solver, given one request at a time. It is replaced if it fails or runs out of time. */
class Lane {
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {Promise<Worker> | undefined} */
  #solver;

  /** @param {number} seconds for one request */
  constructor(seconds) {
    this.seconds = seconds;
  }

  start() {
    this.#solver ??= startSolver().catch((cause) => {
      this.#solver = undefined;
      throw cause;
    });
    return this.#solver;
  }

  /** @param {string} request */
  ask(request) {
    const answer = this.#queue.then(() => this.#work(request));
    this.#queue = answer.catch(() => {});
    return answer;
  }

  /** @param {string} request */
  async #work(request) {
    let answer;
    try {
      const solver = await this.start();
      solver.postMessage(request);
      answer = await replyOf(solver, this.seconds);
    } catch (cause) {
      this.#solver = undefined;
      if (!(cause instanceof TooLate)) throw new Error(UNAVAILABLE, { cause });
      const text = `This was stopped at the limit of ${this.seconds} seconds.`;
      return { error: { text } };
    }
    return JSON.parse(answer);
  }
}

// Later visits need the site's files for use offline, and the snapshot for a short start.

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
async function tellIfLost() {
  const kept = await self.caches?.match('index.html', { cacheName: CACHE }).catch(console.warn);
  if (!kept) showLine();
}

/** Now, and whenever the player or the network comes back. */
function keepSite() {
  let keeping = keepAll();
  function again() {
    if (!document.hidden) keeping = keeping.then(tellIfLost).then(keepAll);
  }
  document.addEventListener('visibilitychange', again);
  window.addEventListener('online', again);
}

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
