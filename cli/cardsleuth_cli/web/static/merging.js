// Joins a backup's games and results to those that are here, so that none is lost or comes twice.

/** @import { Tally } from './protocol.js' */
/** @import { DeletedTally, Game } from './stored.js' */
import { newId } from './stored.js';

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
export const isSameRecord = (one, other) =>
  cardsOf(one) === cardsOf(other) && movesOf(one).join('\n') === movesOf(other).join('\n');

/** @type {(one?: Tally, other?: Tally) => Tally | undefined} of two of one puzzle */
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
 * @type {(games: Game[], deleted: DeletedTally[]) => {games: Game[], deletedTallies: DeletedTally[]}}
 */
export function joinedTallies(games, deleted) {
  /** @type {Map<string, DeletedTally>} */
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
