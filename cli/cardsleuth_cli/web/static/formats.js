// What the page stores, and how to read it: in any format so far, and however damaged.

/** @import { ListedDeck, Memory, Reply, Send, Scorecard } from './protocol.js' */
/** @import { Shelf } from './shelf.js' */

/** @typedef {{id: string, send: Send, waiting?: string}} KeptTap one made before the solver had started */
/**
 * @typedef {{
 *   id: string, text: string, memory?: Memory, summary?: string, started?: number, name?: string,
 *   tally?: Scorecard, pending?: KeptTap[], deck?: string
 * }} Game it has a `deck` only until the solver has put that into its text
 */
/** @typedef {ListedDeck & {id: string, isOld?: boolean}} OwnDeck */
/** @typedef {Scorecard & {id?: string}} DeletedScorecard `id` is that of its game */
/**
 * @typedef {Game & {
 *   format: number, earlier: Game[], ownDecks: OwnDeck[], decks: Record<string, string>,
 *   deletedTallies: DeletedScorecard[], help: string, level: string, solver: string
 * }} Kept the game in hand, and all else; `decks` are those for new games
 */

/** @type {Kept} */
export const EMPTY = {
  format: 3,
  id: '',
  text: '',
  earlier: [],
  ownDecks: [],
  decks: {},
  deletedTallies: [],
  help: 'referee',
  level: 'regular',
  solver: '',
};

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join('-');

/** @type {(game: Game) => Game} */
export function gameOf({ id, text, memory, summary, started, name, tally, pending, deck }) {
  return { id, text, memory, summary, started, name, tally, pending, deck };
}

/** @type {(kept: Kept) => Game[]} with the one in hand first */
export const gamesOf = (kept) => [gameOf(kept), ...kept.earlier].filter((game) => game.text);

/** @typedef {(value: unknown) => boolean} Check */
/** @type {(type: string) => Check} */
const is = (type) => (value) => typeof value === type;
const [isText, isNumber] = [is('string'), is('number')];
/** @type {(check: Check) => Check} */
const maybe = (check) => (value) => value === undefined || check(value);
/** @type {(check: Check) => Check} */
const listOf = (check) => (value) => Array.isArray(value) && value.every(check);
/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
const isObject = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);
/** @type {(checks: Record<string, Check>) => Check} */
const having = (checks) => (value) =>
  isObject(value) && Object.entries(checks).every(([key, check]) => check(value[key]));

const isTexts = listOf(isText);
const isRevisions = listOf(having({ head: isNumber, tail: isNumber, lines: isTexts, marks: isTexts }));
const isTally = having({
  name: isText,
  seconds: isNumber,
  hints: isNumber,
  wrong: isNumber,
  started: maybe(isNumber),
  ticked: maybe(isNumber),
  seen: maybe(isTexts),
  finish: maybe(isObject),
});
const GAME = {
  id: isText,
  text: isText,
  memory: maybe(having({ marks: isTexts, past: isRevisions, future: isRevisions })),
  summary: maybe(isText),
  started: maybe(isNumber),
  name: maybe(isText),
  tally: maybe(isTally),
  pending: maybe(listOf(having({ id: isText, send: having({ op: isText }) }))),
  deck: maybe(isText),
};

/**
 * All that is sound in it, and whether that is all of it.
 * @type {(found: unknown) => {kept?: Kept, isWhole: boolean}}
 */
export function salvaged(found) {
  if (!isObject(found) || (found.format !== 2 && found.format !== EMPTY.format)) return { isWhole: false };
  let isWhole = true;
  /** @type {(value: unknown, checks: Record<string, Check>) => Record<string, unknown>} */
  function sound(value, checks) {
    const given = Object.entries(isObject(value) ? value : {}).filter(([, part]) => part !== undefined);
    const parts = given.filter(([key, part]) => checks[key]?.(part) ?? true);
    isWhole &&= parts.length === given.length;
    return Object.fromEntries(parts);
  }
  /** @type {(list: unknown[], check: Check) => unknown[]} */
  function those(list, check) {
    isWhole &&= list.every(check);
    return list.filter(check);
  }
  /** @type {Check} */
  const isDecks = (decks) => isObject(decks) && isTexts(Object.values(decks));
  const lists = { earlier: Array.isArray, ownDecks: Array.isArray, deletedTallies: Array.isArray };
  const settings = { decks: isDecks, help: isText, level: isText, solver: isText };
  const kept = { ...EMPTY, ...sound(found, { ...GAME, ...lists, ...settings }), format: EMPTY.format };
  const games = kept.earlier.map((game) => ({ id: newId(), ...sound(game, GAME) }));
  kept.earlier = /** @type {Game[]} */ (those(games, having(GAME)));
  const isDeck = having({ id: isText, game: isText, name: isText, text: isText });
  kept.ownDecks = /** @type {OwnDeck[]} */ (those(kept.ownDecks, isDeck));
  kept.deletedTallies = /** @type {Scorecard[]} */ (those(kept.deletedTallies, isTally));
  if (found.format === 2) kept.ownDecks = kept.ownDecks.map((deck) => ({ ...deck, isOld: true }));
  if (!kept.text) kept.deck = undefined;
  return { kept, isWhole };
}

/** @type {(stored: string) => {kept?: Kept, isWhole: boolean}} */
export function read(stored) {
  try {
    const found = JSON.parse(stored);
    return salvaged(!found.format && isText(found.text) ? { ...fromFirst(found), format: 2 } : found);
  } catch {
    return { isWhole: false };
  }
}

// Format 1 is what the first release stored.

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
function fromFirst(first) {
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

// Format 2 kept a deck beside each game. The solver puts it into the record.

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
