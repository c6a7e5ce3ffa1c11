// The games and decks that this browser keeps.

/** @import { Memory } from './protocol.js' */
/** @typedef {{id: string, text: string, deck: string, memory?: Memory, summary?: string}} Game */
/**
 * @typedef {Game & {
 *   format: number, earlier: Game[], decks: Record<string, string>, builtIn: Record<string, boolean>,
 *   help: string, level: string
 * }} Kept the game in hand, and all else
 */
/** @typedef {[text: string, deck: string, skipped?: string[], playingOn?: boolean, id?: string]} FirstState */

const KEY = 'cardsleuth';
/** @type {Kept} */
const EMPTY = {
  format: 2,
  id: '',
  text: '',
  deck: '',
  earlier: [],
  decks: {},
  builtIn: {},
  help: 'referee',
  level: 'regular',
};

/** @type {(game: Game) => Game} */
const gameOf = ({ id, text, deck, memory, summary }) => ({ id, text, deck, memory, summary });

/**
 * Format 1 kept one line of states, through which Undo led from game to game.
 * @param {Kept & {skipped: string[], playingOn: boolean, past: FirstState[], future: FirstState[]}} first
 * @returns {Kept}
 */
function upgraded({ skipped, playingOn, past = [], future = [], ...rest }) {
  /** @type {FirstState} */
  const now = [rest.text, rest.deck, skipped, playingOn, rest.id];
  /** @param {FirstState} state */
  const revision = ([text, , sides = [], played]) => ({
    head: 0,
    tail: 0,
    lines: text.replace(/\n$/, '').split('\n'),
    marks: played ? [...sides, 'playing on'] : sides,
  });
  const line = [...past, now, ...[...future].reverse()].filter(([text]) => text);
  /** @param {FirstState} state */
  const which = ([, deck, , , id]) => `${id} ${deck}`;
  const games = [...new Set(line.map(which))].map((game, number) => {
    const states = line.filter((state) => which(state) === game);
    const at = states.includes(now) ? states.indexOf(now) : states.length - 1;
    const revisions = states.map(revision);
    const memory = {
      marks: revisions[at].marks,
      past: revisions.slice(0, at).reverse(),
      future: revisions.slice(at + 1),
    };
    return {
      id: states[at] === now ? rest.id : `first-${number}`,
      text: states[at][0],
      deck: states[at][1],
      memory,
    };
  });
  const earlier = games.filter((game) => game.id !== rest.id).reverse();
  return { ...EMPTY, ...rest, ...games.find((game) => game.id === rest.id), earlier };
}

export class Shelf {
  kept = EMPTY;
  unsaved = false;
  #stored = '';

  /** Takes in what is stored, and says whether another tab has written it. */
  load() {
    try {
      const stored = localStorage.getItem(KEY);
      if (!stored || stored === this.#stored) return false;
      const found = JSON.parse(stored);
      this.kept = found.format ? found : upgraded(found);
      this.#stored = stored;
      return true;
    } catch {
      return false;
    }
  }

  /** @param {Partial<Kept>} changes */
  keep(changes) {
    this.kept = { ...this.kept, ...changes };
    const text = JSON.stringify(this.kept);
    try {
      localStorage.setItem(KEY, text);
      this.#stored = text;
      this.unsaved = false;
    } catch {
      this.unsaved = true;
    }
  }

  /**
   * Makes this the game in hand, and shelves the one that was.
   * @param {Omit<Game, 'id'> & {id?: string}} game
   */
  take({ id = crypto.getRandomValues(new Uint32Array(2)).join('-'), ...game }) {
    const all = [gameOf(this.kept), ...this.kept.earlier];
    const earlier = all.filter((other) => other.text && other.id !== id);
    this.keep({ ...gameOf({ id, ...game }), earlier, help: 'referee' });
  }

  /** Equal for as long as the game in hand stays as it is. */
  get version() {
    const { id, text, deck, memory } = this.kept;
    return JSON.stringify([id, text, deck, memory?.marks ?? []]);
  }

  /** The decks for new games: the saved ones that are not switched off. */
  get chosenDecks() {
    return Object.fromEntries(Object.entries(this.kept.decks).filter(([game]) => !this.kept.builtIn[game]));
  }
}
