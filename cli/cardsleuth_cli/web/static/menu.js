// The first screen and the menu: starting, opening and sharing games.

/** @import { Page } from './page.js' */
import { restore } from './backup.js';
import { drawBlocks } from './blocks.js';
import { deckButtons, keepDeck } from './decks.js';
import { button, el, row } from './dom.js';
import { encoded, MAX_FILE, TOO_LARGE } from './files.js';
import { saveGame, showGames } from './games.js';
import { newGame } from './new-game.js';
import { puzzleOffer } from './puzzles.js';

/** @param {Page} page */
function importer(page) {
  const input = el('input', { type: 'file', multiple: true });
  input.onchange = async () => {
    const files = [...(input.files ?? [])];
    // So that the same file can be chosen again.
    input.value = '';
    if (files.length === 0) return;
    const deck = files.find((file) => /\.(csv|tsv)$/i.test(file.name));
    const record = files.find((file) => file !== deck);
    if (files.length > (deck ? 2 : 1))
      return page.showOwnSheet(
        'Not opened',
        el('p', {}, 'Choose one record at a time, or a ZIP of several.'),
      );
    if (files.some((file) => file.size > MAX_FILE))
      return page.showOwnSheet('Not opened', el('p', {}, TOO_LARGE));
    const reply = await page.send({
      op: 'import',
      record_file: await encoded(record),
      deck_file: await encoded(deck),
      statement: record?.name,
    });
    const { games, game, csv } = reply;
    if (games) await restore(page, reply);
    else if (deck && game && csv)
      await keepDeck(page, { game, name: deck.name, text: csv }, { statement: deck.name });
  };
  return el('div', 'fields', el('label', {}, 'Open a record, a deck or a backup', input));
}

/** @param {Page} page */
export async function openLink(page) {
  const fragment = location.hash;
  if (!fragment) return;
  const { error } = await page.send({ op: 'open_link', fragment }, 'Opening the link');
  // Only now, so that a reload during the wait still has the link.
  if (!error?.unreached) history.replaceState(history.state, '', location.pathname);
  if (error && !page.screen) await page.refresh();
}

/** @param {Page} page */
async function share(page) {
  const { fragment, said } = await page.send({ op: 'link' });
  if (!fragment) return;
  const link = el('input', { readonly: true, value: `${location.origin}${location.pathname}#${fragment}` });
  link.onfocus = () => link.select();
  const copy = button(
    'Copy',
    async () => {
      link.select();
      const copied = await navigator.clipboard?.writeText(link.value).then(
        () => true,
        () => false,
      );
      copy.textContent = copied ? 'Copied' : 'Selected: copy it now';
    },
    { class: 'main' },
  );
  page.showOwnSheet(
    'Share',
    ...drawBlocks(page, said),
    el('div', 'fields', el('label', {}, 'Link', link)),
    row(copy),
  );
}

/** @param {Page} page */
function myGames(page) {
  const { games, tallies, kept } = page.shelf;
  const hasAny = [games, tallies, kept.ownDecks].some((some) => some.length > 0);
  return hasAny && button('My games', () => showGames(page));
}

/** @param {Page} page */
export function welcome(page) {
  const about = 'Note what happens at the table. cardsleuth referees it, and helps only as much as you ask.';
  const alone = 'One to solve alone, by logic. You need no cards.';
  return [
    el('div', 'said', drawBlocks(page, page.said)),
    el('section', 'panel', el('h2', {}, 'New game'), el('p', {}, about), newGame(page)),
    el('section', 'panel', el('h2', {}, 'A puzzle'), el('p', {}, alone), puzzleOffer(page)),
    el('section', 'panel', el('h2', {}, 'Or'), importer(page), row(myGames(page)), deckButtons(page)),
  ];
}

/** @param {Page} page */
export function showMenu(page) {
  const actions = row(
    button('New game', () => page.showOwnSheet('New game', ...newGame(page)), { class: 'main' }),
    button('A puzzle', () => page.showOwnSheet('A puzzle', ...puzzleOffer(page))),
    myGames(page),
    button('Share a link', () => share(page)),
    button('Save as a file', () => saveGame(page, page.shelf.games[0])),
  );
  page.showOwnSheet('Menu', actions, importer(page), deckButtons(page));
}
