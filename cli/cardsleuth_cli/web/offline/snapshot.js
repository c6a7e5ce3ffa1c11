// Keeps the solver's memory as it is after a start, so that a later start can skip the work.

import { VERSION } from './site.js';

// The service worker's own cache, so that a snapshot goes when its version of the site does.
export const CACHE = `cardsleuth ${new URL('.', import.meta.url)} ${VERSION}`;
const FILE = new URL('snapshot', import.meta.url);

/** @param {BufferSource} memory */
async function hashOf(memory) {
  return new Uint8Array(await crypto.subtle.digest('SHA-256', memory)).join(' ');
}

async function find() {
  return caches.match(FILE, { cacheName: CACHE });
}

/** Without HTTPS, or with storage refused, there is none. */
export async function hasSnapshot() {
  return find().then(Boolean, () => false);
}

/** The memory is given at once, and may be used when it is `filled`. */
export async function openSnapshot() {
  const kept = await find();
  if (!kept) throw new Error('There is no snapshot.');
  const memory = new Uint8Array(Number(kept.headers.get('Size')));
  const filled = kept.arrayBuffer().then(async (read) => {
    // Damaged memory might well run, and give wrong answers.
    if ((await hashOf(read)) !== kept.headers.get('Hash')) throw new Error('The snapshot is damaged.');
    memory.set(new Uint8Array(read));
  });
  return { memory, filled };
}

/** @param {Uint8Array<ArrayBuffer>} memory */
export async function keepSnapshot(memory) {
  const response = new Response(memory, {
    headers: { Hash: await hashOf(memory), Size: `${memory.length}` },
  });
  await (await caches.open(CACHE)).put(FILE, response);
}

export async function discardSnapshot() {
  await (await caches.open(CACHE)).delete(FILE);
}
