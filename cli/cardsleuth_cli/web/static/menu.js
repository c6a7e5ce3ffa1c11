// Starting, opening, sharing and saving games, and editing a deck.

import { button, buttons, closeSheet, el, field, fill, form, panel, range, select, showSheet, table } from './dom.js';
import { consult, explanation, showError } from './reasons.js';
import { ask, become, keep, kept, now, refresh, start } from './store.js';

const GAMES = [['flower', 'The Secret Flower'], ['guardians', 'Secret Guardians']];

export function newGame() {
  const more = el('div');
  const game = select(GAMES, 'flower', { onchange: () => draw() });
  const players = select([2, 3, 4, 5], 3, { onchange: () => draw() });
  const level = select([['simple', 'Simple'], ['regular', 'Regular'], ['expert', 'Expert']], 'regular');
  const names = range(5).map(() => el('input', { maxlength: 40, autocomplete: 'off' }));
  const letters = () => [...'abcde'.slice(0, players.value)];
  let me;
  function draw() {
    me = select(letters().map((letter) => [letter, `Seat ${letter}`]));
    fill(more, el('div.fields', game.value === 'flower' ? field('Level', level) : field('Your seat', me)),
      game.value === 'guardians' && el('p.soft', 'The page will show the other players’ fronts, so keep the phone to yourself.'),
      el('h3', 'Names, clockwise from the starting player (optional)'),
      el('div.fields', letters().map((letter, n) => field(`Seat ${letter}`, names[n]))));
  }
  async function begin() {
    const typed = letters().map((letter, n) => names[n].value.replace(/[#,;]/g, ' ').trim() || letter);
    const lines = game.value === 'flower' ? [`game flower ${level.value} ${players.value}`] : [`game guardians ${players.value}`, `me ${me.value}`];
    if (typed.join() !== letters().join()) lines.push(`players ${typed.join(', ')}`);
    const [text, deck] = [`${lines.join('\n')}\n`, kept.decks[game.value] ?? ''];
    const reply = await ask('board', { text, deck, turn: null });
    if (reply.error) return fill(problem, el('p.note', reply.error.text));
    closeSheet();
    return start(text, deck);
  }
  const problem = el('div', { role: 'alert' });
  draw();
  return form('Start', begin, el('div.fields', field('Game', game)), el('div.fields', field('Players', players)), more, problem);
}

const encoded = async (file) => (file ? btoa(Array.from(new Uint8Array(await file.slice(0, 1_048_577).arrayBuffer()), (byte) => String.fromCharCode(byte)).join('')) : '');

async function opened(reply) {
  if (reply.error) return showError(reply.error);
  closeSheet();
  return reply.text ? start(reply.text, reply.deck) : useDeck(reply);
}

function importer() {
  const onchange = async ({ target: { files } }) => {
    const isDeck = (file) => /\.(csv|tsv)$/i.test(file.name);
    const [deck, record] = [[...files].find(isDeck), [...files].find((file) => !isDeck(file))];
    opened(await ask('import', { record_file: await encoded(record), deck_file: await encoded(deck) }));
  };
  return el('div.fields', field('Open a record, with its deck if it has one', el('input', { type: 'file', multiple: true, onchange })));
}

export async function openLink() {
  const fragment = location.hash;
  if (!fragment) return;
  history.replaceState(null, '', location.pathname);
  await opened(await ask('open_link', { fragment }));
}

function share() {
  consult('Share', 'link', {}, ({ fragment }) => {
    const link = el('input', { readonly: true, value: `${location.origin}${location.pathname}#${fragment}`, onfocus: () => link.select() });
    const copy = async ({ target }) => {
      link.select();
      target.textContent = await navigator.clipboard?.writeText(link.value).then(() => 'Copied', () => null) ?? 'Selected: copy it now';
    };
    const caution = now.board?.game === 'guardians' ? 'It shows all that your seat saw, so send it to no other player before the end.' : 'It holds no private line and no remark.';
    return [el('p', `The link carries the game and its deck. ${caution}`), el('div.fields', field('Link', link)), buttons(button('Copy', copy, { class: 'main' }))];
  });
}

async function save() {
  const reply = await ask('export');
  // A record that cannot be read is saved as it stands, so that nothing typed is lost.
  for (const [name, text] of Object.entries(reply.files ?? { 'record.game': kept.text })) {
    const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
    el('a', { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 10_000);
  }
}

function useDeck({ game, deck }) {
  kept.decks[game] = deck;
  if (kept.text && (now.board?.game ?? game) === game) become(kept.text, deck);
  keep();
  closeSheet();
  return refresh();
}

function editDeck(game) {
  const deck = now.board?.game === game ? kept.deck : kept.decks[game] ?? '';
  consult('Your own deck', 'deck', { game, deck }, ({ rows: [header, ...rows], stand_in: standIn }) => {
    const inputs = rows.map((row, n) => row.map((value, at) => el('input', { value, autocapitalize: 'off', 'aria-label': `Card ${n + 1}, ${header[at]}` })));
    const problem = el('div', { role: 'alert' });
    const submit = async () => {
      const reply = await ask('deck', { rows: [header, ...inputs.map((row) => row.map((input) => input.value))] });
      return reply.error ? fill(problem, explanation(reply.error)) : useDeck(reply);
    };
    const advice = game === 'flower' ? 'The “asks” column is a stand-in.' : 'These cards are a stand-in.';
    return [
      standIn && el('p.note', `${advice} Change them to match your box.`),
      form('Use this deck', submit, table('Deck', ['#', ...header], inputs.map((row, n) => [`${n + 1}`, ...row])), problem),
      buttons(button('Back to the built-in deck', () => useDeck({ game, deck: '' }))),
    ];
  });
}

const deckButtons = () => buttons(button('My Flower deck', () => editDeck('flower')), button('My Guardians deck', () => editDeck('guardians')));

export const welcome = () => [
  panel('New game', el('p', 'Note what happens at the table. cardsleuth referees it, and helps only as much as you ask.'), newGame()),
  panel('Or', importer(), deckButtons()),
];

export function showMenu() {
  showSheet('Menu',
    buttons(button('New game', () => showSheet('New game', newGame()), { class: 'main' }), button('Share a link', share), button('Save as a file', save)),
    importer(), deckButtons());
}
