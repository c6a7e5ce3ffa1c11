// The games and decks that this browser keeps, and how those of a backup join them.

/** @import { ListedDeck, Screen, Scorecard } from './protocol.js' */
/** @import { DeletedScorecard, Game, Kept } from './formats.js' */
import { EMPTY, gameOf, gamesOf, newId, read } from './formats.js';

const KEY = 'cardsleuth';
const SCREEN_KEY = 'cardsleuth-screen';
const DAMAGED_KEY = 'cardsleuth-damaged';

/** @type {(key: string) => string} empty too where the browser allows no storage */
function fetched(key) {
  try {
    return localStorage.getItem(key) ?? '';
  } catch {
    return '';
  }
}

/** @type {(key: string, text?: string) => boolean} with no text, it removes what is there */
function put(key, text) {
  try {
    if (text === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

/**
 * The shelf with less and less Undo. That of the games put away longest goes first.
 * @param {Kept} kept
 */
function* slimmer(kept) {
  /** @type {(game: Game) => Game} */
  const slim = (game) => ({ ...game, memory: game.memory && { ...game.memory, past: [], future: [] } });
  yield kept;
  let { earlier } = kept;
  for (let spared = earlier.length; spared > 0; ) {
    spared >>= 1;
    earlier = earlier.map((game, at) => (at < spared ? game : slim(game)));
    yield { ...kept, earlier };
  }
  yield { ...kept, ...slim(gameOf(kept)), earlier };
}

/** @type {(game: Game) => Scorecard[]} a result with no date of its own takes its game's */
const datedTally = ({ tally, started }) => (tally ? [{ started, ...tally }] : []);

export class Shelf {
  kept = EMPTY;
  unsaved = false;
  #stored = '';
  /** Damaged storage that there was no room to move. Nothing is written over it. */
  #stuck = '';

  /** Takes in what is stored, and says whether another tab has written it. */
  load() {
    const stored = fetched(KEY);
    if (!stored || stored === this.#stored) return false;
    const { kept = this.kept, isWhole } = read(stored);
    [this.kept, this.#stored, this.#stuck] = [kept, stored, ''];
    if (!isWhole) this.#setAside(stored);
    return true;
  }

  /** @param {string} stored */
  #setAside(stored) {
    put(SCREEN_KEY);
    // First, since there may be no room for it twice.
    put(KEY);
    const all = [fetched(DAMAGED_KEY), stored].filter(Boolean).join('\n');
    if (!put(DAMAGED_KEY, all)) {
      put(KEY, stored);
      this.#stuck = stored;
    }
    this.keep({});
  }

  /** What could not be read, as it was found. */
  get damaged() {
    return [fetched(DAMAGED_KEY), this.#stuck].filter(Boolean).join('\n');
  }

  deleteDamaged() {
    put(DAMAGED_KEY);
    this.#stuck = '';
    this.keep({});
  }

  /** @param {Partial<Kept>} changes */
  keep(changes) {
    this.kept = { ...this.kept, ...changes };
    this.unsaved = Boolean(this.#stuck) || !(this.#write(this.kept) || this.#writeLess());
  }

  /** @param {Kept} kept */
  #write(kept) {
    const text = JSON.stringify(kept);
    if (!put(KEY, text)) return false;
    [this.kept, this.#stored] = [kept, text];
    return true;
  }

  #writeLess() {
    put(SCREEN_KEY);
    for (const kept of slimmer(this.kept)) if (this.#write(kept)) return true;
    return false;
  }

  get games() {
    return gamesOf(this.kept);
  }

  /** Whether the game in hand was made in this browser's workshop, though it may have come by its link. */
  get isOwnPuzzle() {
    return this.games.some((game) => isOfWorkshop(game) && isSameRecord(game.text, this.kept.text));
  }

  /** In the order in which the puzzles were tried. */
  get tallies() {
    const all = [...this.kept.deletedTallies, ...this.games.flatMap(datedTally)];
    return all.sort((one, other) => (one.started ?? 0) - (other.started ?? 0));
  }

  /** The names of the puzzles not to offer again. One that came as a file may have two. */
  get tried() {
    const names = this.games.flatMap(({ name, tally }) => (tally && name) || []);
    return [...names, ...this.tallies.map(({ name }) => name)];
  }

  /** @param {(game: Game) => Game} change */
  changeGames(change) {
    this.keep({ ...gameOf(change(gameOf(this.kept))), earlier: this.kept.earlier.map(change) });
  }

  /**
   * Makes this the game in hand, and shelves the one that was.
   * @param {Game} game
   */
  take(game) {
    const earlier = this.games.filter((other) => other.id !== game.id);
    this.keep({ ...gameOf(game), earlier, help: 'referee' });
    // Without this, a browser that is short of room may erase the games unasked.
    navigator.storage?.persist?.().catch(() => {});
  }

  /**
   * Unless it `isNew`, one that is here already is taken up again.
   * @type {(game: Omit<Game, 'id'>, isNew?: boolean) => void}
   */
  add(game, isNew = false) {
    const others = this.games.filter((other) => !isOfWorkshop(other));
    const same = isNew ? undefined : others.find(({ text }) => isSameRecord(text, game.text));
    if (same?.tally && game.name) {
      // A result that went by its title takes the name that a designer's files have.
      const tally = same.name ? same.tally : { ...same.tally, name: game.name };
      this.take({ ...same, name: game.name, tally });
    } else this.take(same ?? { id: newId(), started: Date.now(), ...game });
  }

  /** @param {Game} game */
  delete(game) {
    const { id } = game;
    this.keep({
      ...(id === this.kept.id && gameOf(EMPTY)),
      earlier: this.kept.earlier.filter((other) => other.id !== id),
      deletedTallies: this.kept.deletedTallies.concat(datedTally(game).map((tally) => ({ ...tally, id }))),
    });
    if (!this.kept.text) this.screen = undefined;
  }

  /**
   * Puts a deck on the list, unless it is there. It replaces only the deck whose `id` it has.
   * @param {ListedDeck & {id?: string}} deck
   */
  listDeck({ id = newId(), game, name, text }) {
    const others = this.kept.ownDecks.filter((other) => other.id !== id);
    let free = name;
    for (let n = 2; others.some((other) => other.name === free); n++) free = `${name} ${n}`;
    const isThere = others.some((other) => other.text === text);
    this.keep({ ownDecks: isThere ? others : [...others, { id, game, name: free, text }] });
  }

  /** @type {(game: string, text: string) => void} no `text` stands for the rulebook's */
  useDeck(game, text) {
    this.keep({ decks: { ...this.kept.decks, [game]: text } });
  }

  /** @param {string} game */
  deckInUse(game) {
    return this.kept.ownDecks.find(({ text }) => text === this.kept.decks[game]);
  }

  /** Equal for as long as the game in hand stays as it is. */
  get version() {
    const { id, text, memory } = this.kept;
    return JSON.stringify([id, text, memory?.marks ?? []]);
  }

  /**
   * The table as it was last drawn, to show while the solver starts.
   * @type {Screen | undefined}
   */
  get screen() {
    try {
      const { version, screen } = JSON.parse(fetched(SCREEN_KEY));
      return version === this.version && screen?.help === this.kept.help ? screen : undefined;
    } catch {
      return undefined;
    }
  }

  /** Where there is no room for it, the next visit waits for the solver. */
  set screen(screen) {
    put(SCREEN_KEY, JSON.stringify({ version: this.version, screen }));
  }
}

// When a backup is opened, no game or result may be lost or come twice.

/** @param {string} line */
const isDeck = (line) => /^deck\s/.test(line);
/** @param {string} text */
const movesOf = (text) => text.split('\n').filter((line) => line && !isDeck(line));
/** @type {(text: string) => string | undefined} whatever the deck is called */
const cardsOf = (text) =>
  text
    .split('\n')
    .find(isDeck)
    ?.replace(/^[^|]*\|/, '');

/** @type {(one: string, other: string) => boolean} */
const isSameRecord = (one, other) =>
  cardsOf(one) === cardsOf(other) && movesOf(one).join('\n') === movesOf(other).join('\n');

/** @param {Game} game */
const isOfWorkshop = ({ memory }) => memory?.marks.some((mark) => /^(making$|trying )/.test(mark));

/** @type {(one?: Scorecard, other?: Scorecard) => Scorecard | undefined} of two of one puzzle */
function later(one, other) {
  if (!one || !other) return one ?? other;
  return (Number(other.solved) - Number(one.solved) || other.seconds - one.seconds) > 0 ? other : one;
}

/** @type {(one: Game, other: Game) => boolean} whether it is that game, or what became of it */
function covers(one, other) {
  const [moves, fewer] = [movesOf(one.text), movesOf(other.text)];
  if (!fewer.every((line, at) => line === moves[at])) return false;
  const [steps, otherSteps] = [one, other].map(({ memory }) => memory?.past.length ?? 0);
  const solved = Number(one.tally?.solved ?? 0) - Number(other.tally?.solved ?? 0);
  return (moves.length - fewer.length || solved || steps - otherSteps) >= 0;
}

/** @type {(game: Game) => string} a copy's `id` starts with that of the game that it parted from */
const originOf = ({ id }) => id.split('/')[0];

/**
 * Of two states of one game the later stays, and both do if they have parted ways.
 * A game that came with no date is known by its record too.
 * @type {(here: Game[], come: Game[]) => {games: Game[], added: number}}
 */
export function joinedGames(here, come) {
  const games = [...here];
  let added = 0;
  for (const game of come) {
    const kin = games.filter((other) => originOf(other) === originOf(game));
    const ahead = kin.find((other) => covers(other, game));
    const same = ahead ?? kin.find((other) => covers(game, other));
    if (same) {
      const tally = later(same.tally, game.tally);
      games[games.indexOf(same)] = { ...(ahead ?? game), id: same.id, tally };
      if (!ahead) added += 1;
    } else if (game.started || !here.some(({ text }) => isSameRecord(text, game.text))) {
      games.push(kin.length > 0 ? { ...game, id: `${originOf(game)}/${newId()}` } : game);
      added += 1;
    }
  }
  return { games, added };
}

/**
 * The result of a deleted puzzle goes back to its game, if that is back.
 * @type {(games: Game[], deleted: DeletedScorecard[]) => {games: Game[], deletedTallies: DeletedScorecard[]}}
 */
export function joinedTallies(games, deleted) {
  /** @type {Map<string, DeletedScorecard>} */
  const byGame = new Map();
  for (const tally of deleted) {
    const key = tally.id ?? JSON.stringify(tally);
    byGame.set(key, later(byGame.get(key), tally) ?? tally);
  }
  const joined = games.map((game) => {
    const tally = later(game.tally, byGame.get(game.id));
    byGame.delete(game.id);
    return { ...game, tally };
  });
  return { games: joined, deletedTallies: [...byGame.values()] };
}
