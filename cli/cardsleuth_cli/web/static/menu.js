// The first screen and the menu: starting, opening and sharing games.

/** @import { Card, Field, Form } from './protocol.js' */
/** @import { Page } from './page.js' */
import { drawBlocks } from './blocks.js';
import { deckButtons, keepDeck, NAMES, RULEBOOK } from './decks.js';
import { button, el, encoded, fill, labelled, MAX_FILE, row, TOO_LARGE } from './dom.js';
import { restore, resultsForm, saveGame, showGames } from './games.js';
import { faceOf } from './table.js';

const TIERS = ['easy', 'medium', 'hard', 'fiendish'];
const GAMES = { flower: 'The Secret Flower', guardians: 'Secret Guardians' };
const SEATS = ['a', 'b', 'c', 'd', 'e'];
const COUNTS = ['2', '3', '4', '5'];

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
      return page.tell('Not opened', 'Choose one record at a time, or a ZIP of several.');
    if (files.some((file) => file.size > MAX_FILE)) return page.tell('Not opened', TOO_LARGE);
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
  return labelled('Open a record, a deck or a backup', input);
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
  page.showOwnSheet('Share', ...drawBlocks(page, said), labelled('Link', link), row(copy));
}

/** @param {Page} page */
function myGames(page) {
  const { games, tallies, kept } = page.shelf;
  const hasAny = [games, tallies, kept.ownDecks].some((some) => some.length > 0);
  return hasAny && button('My games', () => showGames(page));
}

/** @type {Record<string, string[]>} */
const HOW_TO_PLAY = {
  flower: [
    'You play as a team, to name one face-down card out of 16: the Secret Flower.',
    'Each player lays some Hidden cards face down, from lowest to highest, and holds some Question cards.',
    'On your turn, play a Question card on any Hidden card. Its owner answers truthfully: its range, whether it is odd or even, its stem or its colour.',
    'Once what everyone knows leaves a Hidden card only one number, the table may flip it.',
    'When the questions are spent, everyone guesses. Two right guesses win, or three among five players. At Expert, all must be right.',
  ],
  guardians: [
    'You hold three cards facing outward. You see the others’ fronts, and only the backs of your own.',
    'On your turn, draw a card from the table, and name a guardian. You hear whether any of your face-out cards shows it.',
    'After a yes you may flip one of your cards to see it, swap one, or declare the condition on a flipped one.',
    'A declaration wins if your four cards’ colours meet it: all the same, all different, or two pairs.',
    'End your turn by discarding a card, but not the one that you just drew.',
  ],
};

/** @param {Page} page */
function howToPlay(page) {
  const taps = Object.entries(GAMES).map(([game, name]) => {
    const steps = () =>
      el(
        'ol',
        'rules',
        HOW_TO_PLAY[game].map((step) => el('li', {}, step)),
      );
    return button(name, () => page.showOwnSheet(name, steps()), { 'aria-label': `How to play ${name}` });
  });
  return [el('h3', {}, 'How to play'), el('div', 'buttons even', taps)];
}

/** @type {Card[]} */
const FAN = [
  { place: '', name: '', face: 'flower' },
  { place: '', name: '', face: 'number', text: '9' },
  { place: '', name: '', face: 'secret', text: '?' },
  { place: '', name: '', face: 'guardian', sign: 0, colour: 'blue' },
  { place: '', name: '', face: 'city', sign: 1 },
];

let way = 'Keep a game';

/** @param {Page} page */
export function welcome(page) {
  /** @type {Record<string, () => HTMLElement[]>} */
  const ways = {
    'Keep a game': () => [el('p', 'soft', 'It referees, and helps only when you ask.'), ...newGame(page)],
    'Solve a puzzle': () => [
      el('p', 'soft', 'One to solve alone, by logic. You need no cards.'),
      ...puzzleOffer(page),
    ],
  };
  const chosen = el('div', {}, ways[way]());
  const taps = Object.keys(ways).map((name) =>
    button(name, () => choose(name), { 'aria-pressed': `${name === way}` }),
  );
  /** @param {string} name */
  function choose(name) {
    way = name;
    for (const tap of taps) tap.setAttribute('aria-pressed', `${tap.textContent === way}`);
    fill(chosen, ways[way]());
  }
  const nine = /** @type {const} */ ({ shape: '▲', colour: 'red', stem: 'herbaceous' });
  const cards = FAN.map((card) =>
    el('span', { class: `card ${card.face}`, 'data-sign': card.sign }, faceOf(card, nine)),
  );
  return [
    el('div', 'said', drawBlocks(page, page.said)),
    el('div', { class: 'fan', 'aria-hidden': 'true' }, cards),
    el('section', 'panel', el('div', 'buttons even ways', taps), chosen),
    el('section', 'panel', howToPlay(page), importer(page), row(myGames(page)), deckButtons(page)),
  ];
}

/** @param {Page} page */
export const showNewGame = (page) => page.showOwnSheet('New game', ...newGame(page));

/** @param {Page} page */
export function showMenu(page) {
  const actions = row(
    button('New game', () => showNewGame(page), { class: 'main' }),
    button('A puzzle', () => page.showOwnSheet('A puzzle', ...puzzleOffer(page))),
    myGames(page),
    button('Share a link', () => share(page)),
    button('Save as a file', () => saveGame(page, page.shelf.games[0])),
  );
  page.showOwnSheet('Menu', actions, importer(page), deckButtons(page), ...howToPlay(page));
}

/**
 * The table seldom changes between games, so the form starts from the game in hand.
 * @param {Page} page
 */
function newGame(page) {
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
        options: Object.entries(GAMES),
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

/** @param {Page} page */
function puzzleOffer(page) {
  const offers = Object.entries(GAMES).map(([game, name]) => {
    const tiers = TIERS.map((level) =>
      button(level, () => page.send({ op: 'make_puzzle', game, level }, 'Making a puzzle'), {
        'aria-label': `${name}, ${level} puzzle`,
      }),
    );
    return [el('h3', {}, name), el('div', 'buttons even', tiers)];
  });
  return [...offers.flat(), ...(page.shelf.tallies.length > 0 ? resultsForm(page) : [])];
}
