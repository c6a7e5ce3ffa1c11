// The form that starts a game.

/** @import { Field, Form } from './protocol.js' */
/** @import { Page } from './page.js' */
import { drawBlocks } from './blocks.js';
import { NAMES, RULEBOOK } from './decks.js';
import { el } from './dom.js';

const SEATS = ['a', 'b', 'c', 'd', 'e'];
const COUNTS = ['2', '3', '4', '5'];

/**
 * The table seldom changes between games, so the form starts from the game in hand.
 * @param {Page} page
 */
export function newGame(page) {
  const { game = 'flower', names = [], me = 'a' } = page.screen?.players ?? {};
  /** @type {Field[]} */
  const seats = SEATS.map((seat, n) => ({
    name: `name_${seat}`,
    label: `Seat ${seat}`,
    value: names[n] === seat ? '' : names[n],
    when: ['players', COUNTS.filter((count) => Number(count) > n)],
  }));
  const { ownDecks, decks: inUse } = page.shelf.kept;
  const decks = Object.keys(NAMES).flatMap((name) => {
    /** @type {[string, string][]} */
    const own = ownDecks.filter((deck) => deck.game === name).map((deck) => [deck.text, deck.name]);
    /** @type {Field} */
    const field = {
      name: `deck_${name}`,
      label: 'Deck',
      value: inUse[name],
      options: [['', RULEBOOK], ...own],
      when: ['game', [name]],
    };
    return own.length > 0 ? [field] : [];
  });
  /** @type {Form} */
  const form = {
    kind: 'form',
    key: 'new',
    submit: { label: 'Start', send: { op: 'new_game' } },
    fields: [
      {
        name: 'game',
        label: 'Game',
        radios: true,
        value: game,
        options: [
          ['flower', 'The Secret Flower'],
          ['guardians', 'Secret Guardians'],
        ],
      },
      {
        name: 'players',
        label: 'Players',
        radios: true,
        value: `${names.length || 3}`,
        options: COUNTS.map((count) => [count, count]),
      },
      {
        name: 'level',
        label: 'Level',
        radios: true,
        value: page.shelf.kept.level,
        options: [
          ['simple', 'Simple'],
          ['regular', 'Regular'],
          ['expert', 'Expert'],
        ],
        when: ['game', ['flower']],
      },
      {
        name: 'me',
        label: 'Your seat',
        radios: true,
        value: me,
        options: SEATS.map((seat) => [seat, seat]),
        when: ['game', ['guardians']],
      },
      ...seats,
      ...decks,
    ],
  };
  const how =
    'Names are optional, and go clockwise from the starting player. In Secret Guardians the page shows the other players’ fronts, so keep the phone to yourself.';
  return [...drawBlocks(page, [form]), el('p', 'soft', how)];
}
