// The first screen and the menu: starting, opening and sharing games.

/** @import { Card, Field, Form } from './protocol.js' */
/** @import { Page } from './page.js' */
import { drawBlocks, say } from './blocks.js';
import { deckButtons, keepDeck, NAMES, RULEBOOK } from './decks.js';
import { button, el, encoded, fill, labelled, MAX_FILE, row, TOO_LARGE } from './dom.js';
import { isOfPuzzle, restore, resultsForm, saveGame, showGames } from './games.js';
import { faceOf } from './table.js';
import { workshopOffer } from './workshop.js';

export const TIERS = ['easy', 'medium', 'hard', 'fiendish'];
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
  const teach = untaught(page).join(' ');
  const { error } = await page.send({ op: 'open_link', fragment, teach }, 'Opening the link');
  // Only now, so that a reload during the wait still has the link.
  if (!error?.unreached) history.replaceState(history.state, '', location.pathname);
  if (error && !page.screen) await page.refresh();
}

/** @type {(page: Page, message?: string) => Promise<void>} a `message` is copied along with the link */
export async function share(page, message = '') {
  const { fragment, said = [] } = await page.send({ op: 'link' });
  if (!fragment) return;
  const address = `${message} ${location.origin}${location.pathname}#${fragment}`.trim();
  const about = message
    ? [say(message), say('The link leads to the puzzle, with none of your marks.', 'soft')]
    : said;
  page.showOwnSheet('Share', ...drawBlocks(page, [...about, { kind: 'link', address, code: [] }]));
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
    Practise: () => [
      el('p', 'soft', 'Play against bots, at once. You need no cards.'),
      ...practiceOffer(page),
    ],
    'Solve a puzzle': () => [
      el('p', 'soft', 'One to solve alone, by logic. You need no cards.'),
      ...puzzleOffer(page),
    ],
    'Make a puzzle': () => workshopOffer(page),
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
    button('Practise', () => page.showOwnSheet('Practise', ...practiceOffer(page))),
    button('A puzzle', () => page.showOwnSheet('A puzzle', ...puzzleOffer(page))),
    button('Make a puzzle', () => page.showOwnSheet('Make a puzzle', ...workshopOffer(page))),
    myGames(page),
    ...(page.screen?.menu ?? []).map((tap) => button(tap.label, () => page.tap(tap))),
    button('Share a link', () => share(page)),
    button('Save as a file', () => saveGame(page, page.shelf.games[0])),
  );
  actions.classList.add('pairs');
  page.showOwnSheet('Menu', actions, importer(page), deckButtons(page), ...howToPlay(page));
}

/** @type {(name: string, label: string, options: Record<string, string>, more?: Partial<Field>) => Field} */
export const choice = (name, label, options, more) => ({
  name,
  label,
  radios: true,
  options: Object.entries(options),
  ...more,
});

/** @param {string[]} values */
const asThemselves = (values) => Object.fromEntries(values.map((value) => [value, value]));

/**
 * The table seldom changes between games, so the fields start from the game in hand.
 * @param {Page} page
 * @returns {Field[]}
 */
export function setupFields(page) {
  const { game = 'flower', names = [] } = page.screen?.players ?? {};
  const levels = { simple: 'Simple', regular: 'Regular', expert: 'Expert', custom: 'Custom' };
  const sizes = {
    rows: 'Hidden cards, by seat',
    hands: 'Question cards, by seat',
    need: 'Right guesses to win',
  };
  return [
    choice('game', 'Game', GAMES, { value: game }),
    choice('players', 'Players', asThemselves(COUNTS), { value: `${names.length || 3}` }),
    choice('level', 'Level', levels, { value: page.shelf.kept.level, when: ['game', ['flower']] }),
    ...Object.entries(sizes).map(
      ([name, label]) => /** @type {Field} */ ({ name, label, when: ['level', ['custom']] }),
    ),
  ];
}

/** @type {(when: string, names?: string[]) => Field[]} for as many seats as the field `when` says */
export const nameFields = (when, names = []) =>
  SEATS.map((seat, n) => ({
    name: `name_${seat}`,
    label: `Seat ${seat}`,
    value: names[n] === seat ? '' : names[n],
    when: [when, COUNTS.filter((count) => Number(count) > n)],
  }));

/** @type {(page: Page, other: string, chosen?: Record<string, string>) => Field[]} only where there is an own deck */
export const deckFields = (page, other, chosen = {}) =>
  Object.keys(NAMES).flatMap((game) => {
    /** @type {[string, string][]} */
    const own = page.shelf.kept.ownDecks
      .filter((deck) => deck.game === game)
      .map(({ text, name }) => [text, name]);
    /** @type {Field} */
    const field = {
      name: `deck_${game}`,
      label: 'Deck',
      value: chosen[game],
      options: [['', other], ...own],
      when: ['game', [game]],
    };
    return own.length > 0 ? [field] : [];
  });

/** @param {Page} page */
function newGame(page) {
  const { names = [], me = 'a' } = page.screen?.players ?? {};
  /** @type {Form} */
  const form = {
    kind: 'form',
    key: 'new',
    submit: { label: 'Start', send: { op: 'new_game' } },
    fields: [
      ...setupFields(page),
      choice('me', 'Your seat', asThemselves(SEATS), { value: me, when: ['game', ['guardians']] }),
      ...nameFields('players', names),
      ...deckFields(page, RULEBOOK, page.shelf.kept.decks),
    ],
  };
  const how =
    'Names are optional, and go clockwise from the starting player. In Secret Guardians the page shows the other players’ fronts, so keep the phone to yourself.';
  return [...drawBlocks(page, [form]), el('p', 'soft', how)];
}

/**
 * Until a game of its kind has been finished, it is taught, and a quick start is coached.
 * @param {Page} page
 */
const untaught = (page) =>
  Object.keys(GAMES).filter((game) => !page.shelf.tallies.some(({ finish }) => finish?.game === game));

/** @param {Page} page */
function practiceOffer(page) {
  const send = { op: 'practise', teach: untaught(page).join(' ') };
  const starts = Object.entries(GAMES).map(([game, name]) => {
    const coach = untaught(page).includes(game) ? 'yes' : '';
    const start = () => page.send({ ...send, game, coach, level: 'regular', players: 3 }, 'Dealing');
    return button(name, start, { class: 'main', 'aria-label': `Play ${name}` });
  });
  /** @type {Form} */
  const form = {
    kind: 'form',
    key: 'practice',
    submit: { label: 'Deal', send, waiting: 'Dealing' },
    fields: [
      ...setupFields(page),
      choice('bots', 'The bots', { weak: 'Weak', fair: 'Fair', strong: 'Strong' }, { value: 'fair' }),
      choice('coach', 'A coach', { '': 'No', yes: 'Yes' }),
      choice('people', 'People on this phone', asThemselves(['1', ...COUNTS]), {
        when: ['game', ['flower']],
      }),
      ...nameFields('people'),
      ...deckFields(page, 'The sample'),
    ],
  };
  // A table that was refused stays in sight, to be corrected.
  const folded = !page.drafts.of(page.draftKey(form.key));
  const more = drawBlocks(page, [{ kind: 'panel', title: 'Choose the table', folded, blocks: [form] }]);
  return [el('div', 'buttons even starts', starts), ...more];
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
  const day = new Date().toLocaleDateString('sv');
  const daily = () => page.send({ op: 'daily_puzzle', day }, 'Making a puzzle');
  const today = el('div', 'buttons even starts', button('The puzzle of the day', daily, { class: 'main' }));
  return [today, ...offers.flat(), ...(page.shelf.tallies.some(isOfPuzzle) ? resultsForm(page) : [])];
}
