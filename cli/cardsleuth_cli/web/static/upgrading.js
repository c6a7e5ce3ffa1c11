// Has the solver bring what an earlier release stored into today's form, in which a record holds its deck.

/** @import { Reply, Send } from './protocol.js' */
/** @import { Shelf } from './shelf.js' */
/** @import { Game } from './stored.js' */

/** The games in one request, so that a long list does not run into the limit on its time. */
export const AT_ONCE = 20;

/** @param {Game} game */
const isOld = (game) => game.deck !== undefined;

/** @param {Shelf} shelf */
export const hasOld = ({ games, kept }) => games.some(isOld) || kept.ownDecks.some((deck) => deck.isOld);

/** @type {(shelf: Shelf, call: (send: Send) => Promise<Reply>) => Promise<Reply>} */
export async function upgrade(shelf, call) {
  while (hasOld(shelf)) {
    const old = shelf.games.filter(isOld).slice(0, AT_ONCE);
    const oldDecks = shelf.kept.ownDecks.filter((deck) => deck.isOld).map(({ text }) => text);
    const { error, games = [], listed = [] } = await call({ op: 'upgrade', games: old, listed: oldDecks });
    if (error) return { error };
    shelf.load();
    shelf.changeGames((game) => {
      const at = old.findIndex(({ id, text }) => id === game.id && text === game.text);
      return at < 0 || !isOld(game) ? game : { ...game, ...games[at], deck: undefined };
    });
    /** @param {string} text */
    const today = (text) => listed[oldDecks.indexOf(text)] ?? text;
    const { ownDecks, decks } = shelf.kept;
    shelf.keep({
      ownDecks: ownDecks.map(({ id, game, name, text }) => ({ id, game, name, text: today(text) })),
      decks: Object.fromEntries(Object.entries(decks).map(([game, text]) => [game, today(text)])),
    });
  }
  return {};
}
