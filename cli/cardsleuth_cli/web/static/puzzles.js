// Offering puzzles, and keeping each one's time, hints and result on this device.

/** @import { Reply, Tally } from './protocol.js' */
/** @import { Page } from './page.js' */
/** @import { Shelf } from './shelf.js' */
import { button, el, row } from './dom.js';
import { download } from './files.js';

const TIERS = ['easy', 'medium', 'hard', 'fiendish'];
const GAMES = { flower: 'The Secret Flower', guardians: 'Secret Guardians' };
/** A longer gap between two ticks means that the device slept. */
const TICK_SECONDS = 5;

/** Counts the time for which an unsolved puzzle is in sight. */
export class Clock {
  #since = 0;

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    setInterval(() => this.tick(), TICK_SECONDS * 1000);
    document.addEventListener('visibilitychange', () => this.tick());
  }

  tick() {
    const { page } = this;
    const seconds = this.#since && Math.min((Date.now() - this.#since) / 1000, 2 * TICK_SECONDS);
    this.#since = page.screen?.players?.puzzle === 'open' && !document.hidden ? Date.now() : 0;
    if (!seconds) return;
    const { id } = page.shelf.kept;
    page.follow();
    const { tally } = page.shelf.kept;
    if (tally && !tally.solved && id === page.shelf.kept.id)
      page.shelf.keep({ tally: { ...tally, seconds: tally.seconds + seconds } });
  }
}

/** @type {(shelf: Shelf, reply: Reply) => void} */
export function tallyUp(shelf, { screen, counts }) {
  const { tally: old, name = '', text } = shelf.kept;
  if (old?.solved || !(old || screen?.players?.puzzle === 'open')) return;
  const title = name || text.split('\n')[0];
  const tally = { name: title, seconds: 0, solved: false, hints: 0, wrong: 0, ...old };
  if (counts) tally[counts] += 1;
  // The odds give the answer away.
  if (screen?.help === 'everything') tally.hints ||= 1;
  tally.solved = screen?.players?.puzzle === 'solved';
  shelf.keep({ tally });
}

/** @param {Tally} tally */
export function tallyInWords({ seconds, hints, wrong }) {
  const whole = Math.round(seconds);
  const time = `${Math.floor(whole / 60)}:${`${whole % 60}`.padStart(2, '0')}`;
  return `Time ${time}. Hints and checks: ${hints}. Wrong answers: ${wrong}.`;
}

/** @param {Page} page */
function resultsForm(page) {
  const name = el('input', { value: page.shelf.kept.solver, autocomplete: 'off' });
  async function save() {
    page.follow();
    page.shelf.keep({ solver: name.value });
    const attempts = page.shelf.tallies.map((tally) => ({ ...tally, seconds: Math.round(tally.seconds) }));
    const { files = {} } = await page.send({ op: 'results', statement: name.value, attempts });
    for (const [file, text] of Object.entries(files)) download(file, text);
  }
  return [
    el('h3', {}, 'My results'),
    el('p', 'soft', 'Your times stay on this device. A designer may ask you for them as a file.'),
    el('div', 'fields', el('label', {}, 'Your name in the file', name)),
    row(button('Save my results', save)),
  ];
}

/** @param {Page} page */
export function puzzleOffer(page) {
  const offers = Object.entries(GAMES).map(([game, name]) => {
    const tiers = TIERS.map((level) =>
      button(level, () => page.send({ op: 'make_puzzle', game, level }, 'Making a puzzle'), {
        'aria-label': `${name}, ${level} puzzle`,
      }),
    );
    return [el('h3', {}, name), el('div', 'buttons even', tiers)];
  });
  return [...offers.flat(), ...(page.shelf.tallies.length > 0 ? resultsForm(page) : [])];
}
