// The page's end of worker.js.

import { showFetched } from './progress.js';
import { discardSnapshot, hasSnapshot } from './snapshot.js';

const RESTORE_SECONDS = 20;
const SNAPSHOT_SECONDS = 180;

export class TooLate extends Error {}

/**
 * The worker's next answer. It is ended if it fails or runs out of time.
 * @type {(worker: Worker, seconds?: number) => Promise<string>}
 */
export function replyOf(worker, seconds) {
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

export async function startSolver() {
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
export async function ensureSnapshot() {
  if (!(await hasSnapshot())) (await startWorker('take-snapshot', SNAPSHOT_SECONDS)).terminate();
}
