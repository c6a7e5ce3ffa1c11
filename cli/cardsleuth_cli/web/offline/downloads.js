// Follows what a worker fetches. Pyodide tells of no progress, and waits for ever if its code fails to come.

import { SOLVER_BYTES } from './site.js';

/** @type {(onShare: (share: number) => void, onFailure: (error: unknown) => void) => void} */
export function watchDownloads(onShare, onFailure) {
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
