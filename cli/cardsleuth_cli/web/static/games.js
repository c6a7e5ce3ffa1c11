// My games: each to reopen, review, save or delete; their backup; and each puzzle's time and result.

/** @import { Reply, Scorecard } from './protocol.js' */
/** @import { Page } from './page.js' */
/** @import { Shelf } from './shelf.js' */
/** @import { Game } from './formats.js' */
import { drawBlocks, say } from './blocks.js';
import { button, download, el, entry, fill, labelled, row } from './dom.js';
import { AT_ONCE, EMPTY, gameOf, gamesOf, salvaged } from './formats.js';
import { joinedGames, joinedTallies } from './shelf.js';

/** @param {Game} game */
const dateOf = ({ started }) =>
  started ? new Date(started).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' }) : 'No date';

/** @param {Game} game */
const dayOf = ({ started }) => (started ? new Date(started).toLocaleDateString('sv') : '');

/** @type {(page: Page, game: Game) => Promise<void>} */
export async function saveGame(page, game) {
  const { name } = await page.ask({ op: 'file_name', text: game.text, name: game.name, day: dayOf(game) });
  // The solver only names the file, so a record can be saved without it.
  download(`${name ?? 'record'}.game`, game.text);
}

/** @type {(page: Page, id: string) => Promise<void>} */
async function reopen(page, id) {
  page.clock.tick();
  page.follow();
  const game = page.shelf.games.find((other) => other.id === id);
  if (game && id !== page.shelf.kept.id) page.shelf.take(game);
  page.sheet.close();
  await page.refresh();
  scrollTo(0, 0);
}

/** @type {(page: Page, game: Game) => void} */
function offerToDelete(page, game) {
  async function remove() {
    page.follow();
    page.shelf.delete(game);
    await page.refresh();
    showGames(page);
  }
  const warning = `${game.summary ?? ''} ${dateOf(game)}. It cannot be brought back.`;
  page.offerToDelete('this game', warning, () => showGames(page), remove);
}

/** @type {(page: Page, game: Game) => HTMLElement} */
function drawGame(page, game) {
  const { id, text, summary = 'A game' } = game;
  const tally = game.tally && isOfPuzzle(game.tally) ? game.tally : undefined;
  const review = () => page.send({ op: 'review_kept', text, memory: undefined, help: 'referee' }, 'Review');
  const when = `${dateOf(game)}.${id === page.shelf.kept.id ? ' In hand.' : ''}`;
  return entry(
    summary,
    tally ? `${when} ${tallyInWords(tally)}` : when,
    button('Open', () => reopen(page, id)),
    button('Review', review, { disabled: Boolean(tally) }),
    button('Save', () => saveGame(page, game)),
    button('Delete', () => offerToDelete(page, game)),
  );
}

/** @param {Page} page */
export async function showGames(page) {
  await page.upgrade();
  // Games from an archive, or from the first release, have not been read yet.
  const unread = page.shelf.kept.earlier.filter((game) => !game.summary);
  for (let at = 0; at < unread.length; at += AT_ONCE) {
    const games = unread.slice(at, at + AT_ONCE);
    const { summaries = [] } = await page.ask({ op: 'summaries', games });
    page.follow();
    page.shelf.changeGames((game) => ({
      ...game,
      summary: game.summary ?? summaries[games.findIndex(({ id }) => id === game.id)],
    }));
  }
  const games = page.shelf.games.sort((one, other) => (other.started ?? 0) - (one.started ?? 0));
  const progress = el('div');
  page.showOwnSheet(
    'My games',
    progress,
    el('p', 'soft', 'Games are kept in this browser only. Save them now and then: a browser can erase them.'),
    row(button('Save them all', () => saveBackup(page))),
    ...games.map((game) => drawGame(page, game)),
  );
  // Afterwards, so that the games can be saved even if the solver does not answer.
  const { tallies: attempts } = page.shelf;
  if (attempts.some(({ solved }) => solved))
    fill(progress, drawBlocks(page, (await page.ask({ op: 'progress', attempts })).blocks));
}

// A backup is all that the page keeps, as one file.

/** @param {Page} page */
async function saveBackup(page) {
  await page.upgrade();
  page.clock.tick();
  page.follow();
  const { id, format, ownDecks, decks, deletedTallies, help, level, solver } = page.shelf.kept;
  const { file, error } = await page.ask({
    op: 'pack',
    games: page.shelf.games.map((game) => ({ ...game, day: dayOf(game) })),
    shelf: { format, inHand: id, ownDecks, decks, deletedTallies, help, level, solver },
  });
  if (!file) return page.tell('Not saved', error?.text);
  download(
    file.name,
    Uint8Array.from(atob(file.data), (byte) => byte.charCodeAt(0)),
  );
}

/** @type {(count: number) => string} */
const inWords = (count) => (count === 1 ? '1 game' : `${count} games`);

/**
 * What is here stays. The backup's settings fill in only where this browser has none.
 * @type {(page: Page, archive: Reply) => Promise<void>}
 */
export async function restore(page, { games: earlier, shelf: rest, brings_decks = [], faults = [] }) {
  const { shelf } = page;
  page.clock.tick();
  page.follow();
  const { kept: come = EMPTY, isWhole } = salvaged({ format: EMPTY.format, ...rest, earlier });
  const [here, all] = [shelf.kept, gamesOf(come)];
  const { games: joined, added } = joinedGames(shelf.games, all);
  const { games, deletedTallies } = joinedTallies(joined, [...here.deletedTallies, ...come.deletedTallies]);
  const id = here.text ? here.id : (rest?.inHand ?? games[0]?.id);
  shelf.keep({
    earlier: games.filter((game) => game.id !== id),
    ...gameOf(games.find((game) => game.id === id) ?? EMPTY),
    ...(shelf.games.length === 0 && { help: come.help, level: come.level }),
    decks: { ...come.decks, ...Object.fromEntries(Object.entries(here.decks).filter(([, text]) => text)) },
    deletedTallies,
    solver: here.solver || come.solver,
  });
  for (const deck of [...come.ownDecks, ...brings_decks]) {
    // A deck that has been corrected here since is not replaced by its old self.
    const isEdited = 'id' in deck && here.ownDecks.some((own) => own.id === deck.id);
    shelf.listDeck(isEdited ? { ...deck, id: undefined } : deck);
  }
  const known = added < all.length ? ` ${inWords(all.length - added)} had been here already.` : '';
  const news = `Opened ${inWords(added)}.${known} They are under My games.`;
  const bad = isWhole ? faults : [...faults, 'cardsleuth.json: Part of it is damaged.'];
  page.sheet.close();
  await page.refresh([say(news)]);
  if (bad.length > 0)
    page.showOwnSheet(
      'Not all of it opened',
      el('p', {}, news),
      ...bad.map((text) => el('p', 'warning', text)),
    );
}

// A puzzle's time, hints and result, and how a game against bots first ended, stay on this device.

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
    const [since, now] = [this.#since, Date.now()];
    this.#since = page.screen?.players?.puzzle === 'open' && !document.hidden ? now : 0;
    if (!since || since === now) return;
    const { id } = page.shelf.kept;
    page.follow();
    const { tally } = page.shelf.kept;
    if (!tally || tally.solved || id !== page.shelf.kept.id) return;
    // Another tab may have counted some of this time.
    const uncounted = Math.max(now - Math.max(since, tally.ticked ?? 0), 0) / 1000;
    const seconds = tally.seconds + Math.min(uncounted, 2 * TICK_SECONDS);
    page.shelf.keep({ tally: { ...tally, seconds, ticked: now } });
  }
}

/** @type {(shelf: Shelf, reply: Reply) => void} */
export function tallyUp(shelf, { screen, counts, hint }) {
  const { tally: old, name = '', text } = shelf.kept;
  const { puzzle, finish } = screen?.players ?? {};
  if (old?.solved || !(old || puzzle === 'open' || (finish && !puzzle))) return;
  if (!old && shelf.isOwnPuzzle) return;
  const title = name || text.split('\n')[0];
  /** @type {Scorecard} */
  const tally = {
    name: title,
    seconds: 0,
    solved: false,
    hints: 0,
    wrong: 0,
    ...(old ?? { started: Date.now() }),
  };
  if (counts && !tally.seen?.some((seen) => seen === hint)) {
    tally[counts] += 1;
    if (hint !== undefined) tally.seen = [...(tally.seen ?? []), hint];
  }
  // The odds give the answer away.
  if (screen?.help === 'everything') tally.hints ||= 1;
  shelf.keep({ tally: { ...tally, solved: Boolean(finish), finish } });
}

/** @param {Scorecard} tally */
export const isOfPuzzle = ({ finish }) => finish?.won === undefined;

/** @param {Scorecard} tally */
export function tallyInWords({ seconds, hints, wrong }) {
  const whole = Math.round(seconds);
  const time = `${Math.floor(whole / 60)}:${`${whole % 60}`.padStart(2, '0')}`;
  return `Time ${time}. Hints and checks: ${hints}. Wrong answers: ${wrong}.`;
}

/** @param {Page} page */
export function resultsForm(page) {
  const name = el('input', { value: page.shelf.kept.solver, autocomplete: 'off' });
  async function save() {
    page.follow();
    page.shelf.keep({ solver: name.value });
    const attempts = page.shelf.tallies
      .filter(isOfPuzzle)
      .map((tally) => ({ ...tally, seconds: Math.round(tally.seconds) }));
    const { files = {} } = await page.send({ op: 'results', statement: name.value, attempts });
    for (const [file, text] of Object.entries(files)) download(file, text);
  }
  return [
    el('h3', {}, 'My results'),
    el('p', 'soft', 'Your times stay on this device. A designer may ask you for them as a file.'),
    labelled('Your name in the file', name),
    row(button('Save my results', save)),
  ];
}
