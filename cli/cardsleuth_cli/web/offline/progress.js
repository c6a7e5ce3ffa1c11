// The line that tells a first visit how far the site has come.

const line = /** @type {HTMLElement} */ (document.getElementById('progress'));
const words = /** @type {HTMLElement} */ (line.querySelector('span'));
const bar = /** @type {HTMLProgressElement} */ (line.querySelector('progress'));

// Settled before the page is drawn, and for the whole visit, so that no button moves.
line.hidden = Boolean(navigator.serviceWorker?.controller);

/** @param {string} text */
export function showStage(text) {
  words.textContent = text;
  bar.hidden = true;
}

/** @param {number} share of the solver's files */
export function showFetched(share) {
  // Only the first start is told of, and not a second solver's.
  if (bar.hidden) return;
  bar.value = share;
  if (share >= 1) showStage('Starting the solver…');
}
