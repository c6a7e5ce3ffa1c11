// The list of games: each to reopen, review, save or delete.

/** @import { Page } from './page.js' */
/** @import { Game } from './shelf.js' */
import { button, el, row } from './dom.js';
import { download } from './files.js';
import { tallyInWords } from './puzzles.js';

/** @param {Game} game */
const dateOf = ({ started }) =>
  started ? new Date(started).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' }) : 'No date';

/** @param {Game} game */
const dayOf = ({ started }) => (started ? new Date(started).toLocaleDateString('sv') : '');

/** @type {(page: Page, games: Game[]) => Promise<void>} as one file, since a phone gives one for a tap */
export async function saveGames(page, games) {
  const sent = games.map((game) => ({ text: game.text, deck: game.deck, name: game.name, day: dayOf(game) }));
  const { file, error } = await page.ask({ op: 'pack', games: sent });
  if (file)
    download(
      file.name,
      Uint8Array.from(atob(file.data), (byte) => byte.charCodeAt(0)),
    );
  // With no solver, a record that needs no deck can still be saved as it stands.
  else if (games.length === 1 && !games[0].deck) download('record.game', games[0].text);
  else page.showOwnSheet('Not saved', el('p', {}, error?.text));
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
  page.showOwnSheet(
    'Delete this game?',
    el('p', {}, `${game.summary ?? ''} ${dateOf(game)}. It cannot be brought back.`),
    row(
      button('Keep it', () => showGames(page), { class: 'main' }),
      button('Delete it', remove),
    ),
  );
}

/** @type {(page: Page, game: Game) => HTMLElement} */
function drawGame(page, game) {
  const { id, text, deck, summary = 'A game', tally } = game;
  const review = () => page.send({ op: 'review_kept', text, deck, help: 'referee' }, 'Review');
  const when = `${dateOf(game)}.${id === page.shelf.kept.id ? ' In hand.' : ''}`;
  return el(
    'div',
    { class: 'entry', role: 'group', 'aria-label': summary },
    el('p', 'strong', summary),
    el('p', 'soft', when, tally && ` ${tallyInWords(tally)}`),
    el(
      'div',
      'buttons even',
      button('Open', () => reopen(page, id)),
      button('Review', review, { disabled: Boolean(tally) }),
      button('Save', () => saveGames(page, [game])),
      button('Delete', () => offerToDelete(page, game)),
    ),
  );
}

/** @param {Page} page */
export async function showGames(page) {
  // Games from a file of several, or from the first release, have not been read yet.
  const unread = page.shelf.kept.earlier.filter((game) => !game.summary);
  if (unread.length > 0) {
    const { summaries = [] } = await page.ask({ op: 'summaries', games: unread });
    page.follow();
    /** @param {Game} game */
    const summaryOf = (game) => game.summary ?? summaries[unread.findIndex(({ id }) => id === game.id)];
    page.shelf.keep({
      earlier: page.shelf.kept.earlier.map((game) => ({ ...game, summary: summaryOf(game) })),
    });
  }
  const games = page.shelf.games.sort((one, other) => (other.started ?? 0) - (one.started ?? 0));
  page.showOwnSheet(
    'My games',
    el('p', 'soft', 'They are kept in this browser only. Save them now and then: a browser can erase them.'),
    row(games.length > 0 && button('Save them all', () => saveGames(page, games))),
    ...games.map((game) => drawGame(page, game)),
  );
}
