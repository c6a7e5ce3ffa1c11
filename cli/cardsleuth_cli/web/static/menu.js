// Starting, opening, sharing and saving games.

/** @import { Block, Field, Form, Send } from './protocol.js' */
/** @import { Page } from './page.js' */
import { drawBlocks } from './blocks.js';
import { deckButtons, useDeck } from './decks.js';
import { button, el, row } from './dom.js';

const SEATS = ['a', 'b', 'c', 'd', 'e'];
const COUNTS = ['2', '3', '4', '5'];
const MAX_FILE = 1_048_577;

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
    ],
  };
  const how =
    'Names are optional, and go clockwise from the starting player. In Secret Guardians the page shows the other players’ fronts, so keep the phone to yourself.';
  return [...drawBlocks(page, [form]), el('p', 'soft', how)];
}

/** @param {File | undefined} file */
async function encoded(file) {
  const bytes = new Uint8Array((await file?.slice(0, MAX_FILE).arrayBuffer()) ?? []);
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}

/** @type {(page: Page, send: Send) => Promise<void>} */
async function open(page, send) {
  const reply = await page.send({ ...send, decks: page.shelf.kept.decks });
  if (reply.rows && reply.game) await useDeck(page, reply.game, reply.deck ?? '');
}

/** @param {Page} page */
function importer(page) {
  const input = el('input', { type: 'file', multiple: true });
  input.onchange = async () => {
    const files = [...(input.files ?? [])];
    const deck = files.find((file) => /\.(csv|tsv)$/i.test(file.name));
    const record = files.find((file) => file !== deck);
    await open(page, { op: 'import', record_file: await encoded(record), deck_file: await encoded(deck) });
  };
  return el('div', 'fields', el('label', {}, 'Open a record, with its deck if it has one', input));
}

/** @param {Page} page */
export async function openLink(page) {
  const fragment = location.hash;
  if (!fragment) return;
  history.replaceState(null, '', location.pathname);
  await open(page, { op: 'open_link', fragment });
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
  page.showOwnSheet(
    'Share',
    ...drawBlocks(page, said),
    el('div', 'fields', el('label', {}, 'Link', link)),
    row(copy),
  );
}

/** @param {Page} page */
async function save(page) {
  // A record that cannot be read is saved as it stands, so that nothing typed is lost.
  const { files = { 'record.game': page.shelf.kept.text } } = await page.ask({ op: 'export' });
  for (const [name, text] of Object.entries(files)) {
    const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
    el('a', { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 10_000);
  }
}

/** @param {Page} page */
function earlierGames(page) {
  const games = page.shelf.kept.earlier.map(({ id, summary = 'An earlier game' }) =>
    button(summary, () => {
      page.follow();
      const game = page.shelf.kept.earlier.find((other) => other.id === id);
      if (game) page.shelf.take(game);
      page.sheet.close();
      page.refresh();
    }),
  );
  return el(
    'div',
    { hidden: games.length === 0 },
    el('h3', {}, 'Earlier games'),
    el('div', 'buttons choices', games),
  );
}

/** @type {(page: Page, said: Block[]) => HTMLElement[]} */
export const welcome = (page, said) => [
  el(
    'section',
    'panel',
    el('h2', {}, 'New game'),
    el('p', {}, 'Note what happens at the table. cardsleuth referees it, and helps only as much as you ask.'),
    newGame(page),
  ),
  el(
    'section',
    'panel',
    el('h2', {}, 'Or'),
    importer(page),
    deckButtons(page),
    el('div', 'said', drawBlocks(page, said)),
  ),
];

/** @param {Page} page */
export function showMenu(page) {
  const actions = row(
    button('New game', () => page.showOwnSheet('New game', ...newGame(page)), { class: 'main' }),
    button('Share a link', () => share(page)),
    button('Save as a file', () => save(page)),
  );
  page.showOwnSheet('Menu', actions, importer(page), deckButtons(page), earlierGames(page));
}
