// The games and decks that this browser keeps.

/** @import { Memory, Screen, Tally } from './protocol.js' */
import { upgraded } from './first-format.js';

/**
 * @typedef {{
 *   id: string, text: string, deck: string, memory?: Memory, summary?: string, started?: number,
 *   name?: string, tally?: Tally
 * }} Game
 */
/** @typedef {{id: string, game: string, name: string, text: string}} OwnDeck */
/**
 * @typedef {Game & {
 *   format: number, earlier: Game[], ownDecks: OwnDeck[], decks: Record<string, string>,
 *   deletedTallies: Tally[], help: string, level: string, solver: string
 * }} Kept the game in hand, and all else; `decks` are those for new games
 */

const KEY = 'cardsleuth';
const SCREEN_KEY = 'cardsleuth-screen';
/** @type {Kept} */
const EMPTY = {
  format: 2,
  id: '',
  text: '',
  deck: '',
  earlier: [],
  ownDecks: [],
  decks: {},
  deletedTallies: [],
  help: 'referee',
  level: 'regular',
  solver: '',
};

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join('-');

/** @type {(game: Game) => Game} */
function gameOf({ id, text, deck, memory, summary, started, name, tally }) {
  return { id, text, deck, memory, summary, started, name, tally };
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
      this.kept = { ...EMPTY, ...(found.format ? found : upgraded(found)) };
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

  /** Every game, with the one in hand first. */
  get games() {
    return [gameOf(this.kept), ...this.kept.earlier].filter((game) => game.text);
  }

  get tallies() {
    return [...this.kept.deletedTallies, ...this.games.flatMap((game) => game.tally ?? [])];
  }

  /**
   * Makes this the game in hand, and shelves the one that was.
   * @param {Game} game
   */
  take(game) {
    const earlier = this.games.filter((other) => other.id !== game.id);
    this.keep({ ...gameOf(game), earlier, help: 'referee' });
  }

  /**
   * Unless it `isNew`, one that is here already, to the letter, is taken up again.
   * @type {(game: Omit<Game, 'id'>, isNew?: boolean) => void}
   */
  add(game, isNew = false) {
    const same = !isNew && this.games.find(({ text, deck }) => text === game.text && deck === game.deck);
    this.take(same || { id: newId(), started: Date.now(), ...game });
    // Without this, a browser that is short of room may erase the games unasked.
    navigator.storage?.persist?.().catch(() => {});
  }

  /** @param {Game} game */
  delete({ id, tally }) {
    this.keep({
      ...(id === this.kept.id && gameOf(EMPTY)),
      earlier: this.kept.earlier.filter((other) => other.id !== id),
      deletedTallies: this.kept.deletedTallies.concat(tally ?? []),
    });
    if (!this.kept.text) this.screen = undefined;
  }

  /**
   * Puts a deck on the list, and into use. It replaces only the deck whose `id` it has.
   * @param {Omit<OwnDeck, 'id'> & {id?: string}} deck
   */
  keepDeck({ id = newId(), ...deck }) {
    const others = this.kept.ownDecks.filter((other) => other.id !== id);
    if (!others.some(({ text }) => text === deck.text)) this.keep({ ownDecks: [...others, { id, ...deck }] });
    this.keep({ decks: { ...this.kept.decks, [deck.game]: deck.text } });
  }

  /** @param {string} game */
  deckInUse(game) {
    return this.kept.ownDecks.find(({ text }) => text === this.kept.decks[game]);
  }

  /** Equal for as long as the game in hand stays as it is. */
  get version() {
    const { id, text, deck, memory } = this.kept;
    return JSON.stringify([id, text, deck, memory?.marks ?? []]);
  }

  /**
   * The table as it was last drawn, to show while the solver starts.
   * @type {Screen | undefined}
   */
  get screen() {
    try {
      const { version, screen } = JSON.parse(localStorage.getItem(SCREEN_KEY) ?? '{}');
      return version === this.version && screen?.help === this.kept.help ? screen : undefined;
    } catch {
      return undefined;
    }
  }

  set screen(screen) {
    try {
      localStorage.setItem(SCREEN_KEY, JSON.stringify({ version: this.version, screen }));
    } catch {
      // Then the next visit waits for the solver.
    }
  }
}
