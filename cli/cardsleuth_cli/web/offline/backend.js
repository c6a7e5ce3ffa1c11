// The library, run in this browser by workers, so that the page never freezes.

const HEAVY = ['advise', 'review', 'review_kept'];
const UNAVAILABLE = 'The solver could not run. Connect to the internet and reload the page.';

// One worker, given one request at a time. It is replaced if it fails or runs out of time.
class Lane {
  constructor(seconds) {
    this.seconds = seconds;
    this.queue = Promise.resolve();
  }

  start() {
    if (!this.worker) {
      this.worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
      this.ready = this.reply();
    }
    return this.ready;
  }

  stop() {
    this.worker?.terminate();
    this.worker = null;
  }

  reply() {
    return new Promise((resolve, reject) => {
      const fail = (cause) => {
        this.stop();
        reject(new Error(UNAVAILABLE, { cause }));
      };
      this.worker.onmessage = ({ data }) => (data.failure ? fail(data.failure) : resolve(data.answer));
      this.worker.onerror = fail;
    });
  }

  ask(request) {
    const answer = this.queue.then(() => this.work(request));
    this.queue = answer.catch(() => {});
    return answer;
  }

  async work(request) {
    await this.start();
    let timer;
    const late = new Promise((resolve) => {
      timer = setTimeout(() => {
        this.stop();
        const text = `This was stopped at the limit of ${this.seconds} seconds.`;
        resolve({ error: { kind: 'limit', line: null, text } });
      }, this.seconds * 1000);
    });
    this.worker.postMessage(request);
    return Promise.race([this.reply().then(JSON.parse), late]).finally(() => clearTimeout(timer));
  }
}

// Apart, so that a tap never waits for advice. The second starts only when it is wanted.
const quick = new Lane(60);
const heavy = new Lane(180);

export function call(request) {
  return (HEAVY.includes(request.op) ? heavy : quick).ask(JSON.stringify(request));
}

// After the start, so that Pyodide comes from the browser's cache and is not downloaded twice.
// A failed start is reported by the first call, and without a service worker the site works online.
quick
  .start()
  .catch(() => {})
  .then(() => navigator.serviceWorker?.register(new URL('service-worker.js', import.meta.url)))
  .catch((error) => console.warn('The site cannot be kept for use offline.', error));
