// Saves all that the page keeps as one file, and opens such a file.

/** @import { Reply } from './protocol.js' */
/** @import { Page } from './page.js' */
import { say } from './blocks.js';
import { el } from './dom.js';
import { download } from './files.js';
import { dayOf } from './games.js';
import { joinedGames, joinedTallies } from './merging.js';
import { EMPTY, gameOf, gamesOf, salvaged } from './stored.js';

/** @param {Page} page */
export async function saveBackup(page) {
  await page.upgrade();
  page.clock.tick();
  page.follow();
  const { id, format, ownDecks, decks, deletedTallies, help, level, solver } = page.shelf.kept;
  const { file, error } = await page.ask({
    op: 'pack',
    games: page.shelf.games.map((game) => ({ ...game, day: dayOf(game) })),
    shelf: { format, inHand: id, ownDecks, decks, deletedTallies, help, level, solver },
  });
  if (!file) return page.showOwnSheet('Not saved', el('p', {}, error?.text));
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
