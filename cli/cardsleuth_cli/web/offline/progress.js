// The line that tells a first visit how far the site has come, and a later one if it is no longer kept.

const line = /** @type {HTMLElement} */ (document.getElementById('progress'));
const words = /** @type {HTMLElement} */ (line.querySelector('span'));
const bar = /** @type {HTMLProgressElement} */ (line.querySelector('progress'));

// Settled before the page is drawn, so that no button moves unless something is amiss.
line.hidden = Boolean(navigator.serviceWorker?.controller);

export function showLine() {
  line.hidden = false;
}

/** @param {string} text */
export function showStage(text) {
  words.textContent = text;
  bar.hidden = true;
}

/** @param {string} text */
export function showFailure(text) {
  showStage(text);
  showLine();
}

/** @param {number} share of the solver's files */
export function showFetched(share) {
  // Only the first start is told of, and not a second solver's.
  if (bar.hidden) return;
  bar.value = share;
  if (share >= 1) showStage('Starting the solver…');
}
