// Does the job that it is named for, and says when that is done. A solver then answers each request.

import { watchDownloads } from './downloads.js';
import { startFromSnapshot, startPlainly, takeSnapshot } from './python.js';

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
