// The list of games: each to reopen, review, save or delete.

/** @import { Page } from './page.js' */
/** @import { Game } from './stored.js' */
import { saveBackup } from './backup.js';
import { button, el, row } from './dom.js';
import { download } from './files.js';
import { tallyInWords } from './puzzles.js';
import { AT_ONCE } from './upgrading.js';

/** @param {Game} game */
const dateOf = ({ started }) =>
  started ? new Date(started).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' }) : 'No date';

/** @param {Game} game */
export const dayOf = ({ started }) => (started ? new Date(started).toLocaleDateString('sv') : '');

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
  const { id, text, summary = 'A game', tally } = game;
  const review = () => page.send({ op: 'review_kept', text, memory: undefined, help: 'referee' }, 'Review');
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
      button('Save', () => saveGame(page, game)),
      button('Delete', () => offerToDelete(page, game)),
    ),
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
  page.showOwnSheet(
    'My games',
    el('p', 'soft', 'They are kept in this browser only. Save them now and then: a browser can erase them.'),
    row(button('Save them all', () => saveBackup(page))),
    ...games.map((game) => drawGame(page, game)),
  );
}
