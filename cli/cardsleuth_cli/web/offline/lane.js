// One solver, given one request at a time. It is replaced if it fails or runs out of time.

import { replyOf, startSolver, TooLate } from './workers.js';

const UNAVAILABLE = 'The solver could not run. Connect to the internet and reload the page.';

export class Lane {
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
