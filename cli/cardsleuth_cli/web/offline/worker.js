// Starts Python with the library in it: plainly, from the snapshot, or to take the snapshot.
// The worker does the job that it is named for, and says when that is done. A solver then answers each request.
// The options for snapshots are not public in Pyodide, so the plain start uses none of them.

/** @import { Python } from './pyodide/pyodide.js' */
import createPyodideModule from './pyodide/pyodide.asm.js';
import { loadPyodide } from './pyodide/pyodide.js';
import { SOLVER_BYTES } from './site.js';
import { keepSnapshot, openSnapshot } from './snapshot.js';

const ARCHIVE = '/library.zip';

async function fetchLibrary() {
  const response = await fetch('library.zip');
  if (!response.ok) throw new Error(`library.zip: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** @param {object} options */
function load(options = {}) {
  const indexURL = new URL('pyodide/', import.meta.url).href;
  return Promise.all([loadPyodide({ indexURL, createPyodideModule, ...options }), fetchLibrary()]);
}

/**
 * A snapshot holds no files. Left packed, the library is slower to import but quick to put back.
 * @param {object} options
 */
async function loadPacked(options) {
  const [python, library] = await load(options);
  python.FS.writeFile(ARCHIVE, library);
  return python;
}

/** @param {Python} python */
function handlerIn(python) {
  const handle = python.runPython(`
from functools import partial
from cardsleuth_cli.web.handler import handle
partial(handle, compiled=False)
`);
  return /** @type {(request: string) => string} */ (handle);
}

async function startPlainly() {
  const [python, library] = await load();
  python.unpackArchive(library, 'zip');
  return handlerIn(python);
}

async function startFromSnapshot() {
  const { memory, filled } = await openSnapshot();
  // Until its module is made Pyodide wants only the snapshot's size, so the reading goes on meanwhile.
  /** @param {object} settings */
  async function createBoth(settings) {
    const [module] = await Promise.all([createPyodideModule(settings), filled]);
    // Pyodide itself makes no room for a snapshot that is larger than its first heap.
    module.growMemory(memory.length);
    return module;
  }
  return handlerIn(await loadPacked({ _loadSnapshot: memory, createPyodideModule: createBoth }));
}

async function takeSnapshot() {
  const python = await loadPacked({ _makeSnapshot: true });
  python.runPython(`
import sys
sys.path.append("${ARCHIVE}")
from cardsleuth_cli.web.handler import warm_up
warm_up()
`);
  await keepSnapshot(python.makeMemorySnapshot());
}

/**
 * Pyodide tells of no progress, and waits for ever if its code fails to come.
 * @type {(onShare: (share: number) => void, onFailure: (error: unknown) => void) => void}
 */
function watchDownloads(onShare, onFailure) {
  const plainFetch = fetch;
  let bytes = 0;

  /** @param {Response} response */
  async function count(response) {
    if (!response.ok || !response.body) throw new Error(`${response.url}: ${response.status}`);
    const reader = response.body.getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      bytes += part.value.length;
      onShare(bytes / SOLVER_BYTES);
    }
  }

  self.fetch = (...request) => {
    const coming = plainFetch(...request);
    coming.then((response) => count(response.clone())).catch(onFailure);
    return coming;
  };
}

/** @param {unknown} error */
function fail(error) {
  console.error(error);
  postMessage({ failure: String(error) });
}

/** @param {(request: string) => string} handle */
function answerWith(handle) {
  self.onmessage = ({ data }) => {
    try {
      postMessage({ answer: handle(data) });
    } catch (error) {
      fail(error);
    }
  };
}

async function start() {
  if (self.name === 'take-snapshot') return takeSnapshot();
  if (self.name === 'from-snapshot') return answerWith(await startFromSnapshot());
  watchDownloads((fetched) => postMessage({ fetched }), fail);
  answerWith(await startPlainly());
}

start().then(() => postMessage({}), fail);
