// Opens what the first release stored.

/** @import { Game } from './stored.js' */
/** @typedef {[text: string, deck: string, skipped?: string[], playingOn?: boolean, id?: string]} State */
/**
 * @typedef {{
 *   id: string, text: string, deck: string, skipped: string[], playingOn: boolean, help: string, level: string,
 *   decks: Record<string, string>, builtIn: Record<string, boolean>, past: State[], future: State[]
 * }} First
 */

/** @param {State} state */
const revisionOf = ([text, , sides = [], played]) => ({
  head: 0,
  tail: 0,
  lines: text.replace(/\n$/, '').split('\n'),
  marks: played ? [...sides, 'playing on'] : sides,
});

/** @param {State} state */
const whichGame = ([, deck, , , id]) => `${id} ${deck}`;

/**
 * It kept one line of states, through which Undo led from game to game.
 * @type {(first: First) => Game[]}
 */
function gamesIn({ id, text, deck, skipped, playingOn, past = [], future = [] }) {
  /** @type {State} */
  const now = [text, deck, skipped, playingOn, id];
  const line = [...past, now, ...[...future].reverse()].filter(([record]) => record);
  return [...new Set(line.map(whichGame))].map((game, number) => {
    const states = line.filter((state) => whichGame(state) === game);
    const at = states.includes(now) ? states.indexOf(now) : states.length - 1;
    const revisions = states.map(revisionOf);
    const memory = {
      marks: revisions[at].marks,
      past: revisions.slice(0, at).reverse(),
      future: revisions.slice(at + 1),
    };
    return {
      id: states[at] === now ? id : `first-${number}`,
      text: states[at][0],
      deck: states[at][1],
      memory,
    };
  });
}

/** @param {First} first */
export function upgraded(first) {
  const { id, help, level, decks = {}, builtIn = {} } = first;
  const [games, saved] = [gamesIn(first), Object.entries(decks)];
  return {
    ...games.find((game) => game.id === id),
    earlier: games.filter((game) => game.id !== id).reverse(),
    ownDecks: saved.map(([game, text]) => ({ id: `first-${game}`, game, name: `My ${game} deck`, text })),
    decks: Object.fromEntries(saved.filter(([game]) => !builtIn[game])),
    help,
    level,
  };
}
