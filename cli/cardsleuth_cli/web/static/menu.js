// Starting, opening, sharing and saving games.

import { chosenDeck, deckButtons, useDeck } from './decks.js';
import { button, buttons, closeSheet, el, field, fill, form, notes, panel, range, select, showSheet } from './dom.js';
import { forget, remembering } from './drafts.js';
import { consult, showError } from './reasons.js';
import { ask, follow, gameInPlay, keep, kept, now, start } from './store.js';

const GAMES = [['flower', 'The Secret Flower'], ['guardians', 'Secret Guardians']];

function open(text, deck, notices) {
  closeSheet();
  return start(text, deck, notices);
}

/** The table seldom changes between games, so the form starts from the game in hand. */
export function newGame() {
  const { game: last = 'flower', seats = [], me: mine = 0 } = now.board ?? {};
  const nameOf = ({ letter, name } = {}) => (name === letter || name === `Seat ${letter}` ? '' : name);
  const more = el('div');
  const game = remembering('new/game', select(GAMES, last, { onchange: () => draw() }));
  const players = remembering('new/players', select([2, 3, 4, 5], seats.length || 3, { onchange: () => draw() }));
  const level = remembering('new/level', select([['simple', 'Simple'], ['regular', 'Regular'], ['expert', 'Expert']], kept.level));
  const names = range(5).map((n) => remembering(`new/name/${n}`, el('input', { value: nameOf(seats[n - 1]), maxlength: 40, autocomplete: 'off' })));
  const letters = () => [...'abcde'.slice(0, players.value)];
  let me;
  function draw() {
    me = remembering('new/me', select(letters().map((letter) => [letter, `Seat ${letter}`]), letters()[mine]));
    fill(more, el('div.fields', game.value === 'flower' ? field('Level', level) : field('Your seat', me)),
      game.value === 'guardians' && el('p.soft', 'The page will show the other players’ fronts, so keep the phone to yourself.'),
      el('h3', 'Names, clockwise from the starting player (optional)'),
      el('div.fields', letters().map((letter, n) => field(`Seat ${letter}`, names[n]))));
  }
  async function begin(deck = chosenDeck(game.value)) {
    const typed = letters().map((letter, n) => names[n].value.replace(/[#,;]/g, ' ').trim() || letter);
    const lines = game.value === 'flower' ? [`game flower ${level.value} ${players.value}`] : [`game guardians ${players.value}`, `me ${me.value}`];
    if (typed.join() !== letters().join()) lines.push(`players ${typed.join(', ')}`);
    const text = `${lines.join('\n')}\n`;
    const errorWith = async (cards) => (await ask('board', { text, deck: cards, turn: null })).error;
    const error = await errorWith(deck);
    if (error) {
      const anyway = deck ? await errorWith('') : error;
      return fill(problem, anyway ? el('p.note', anyway.text) : [
        el('p.note', 'Your own deck does not fit this setup. To play a custom one, open its record.'),
        buttons(button('Start with the built-in deck', () => begin(''))),
      ]).scrollIntoView({ block: 'nearest' });
    }
    forget('new/');
    keep({ level: level.value });
    return open(text, deck);
  }
  const problem = el('div', { role: 'alert' });
  draw();
  return form('Start', begin, el('div.fields', field('Game', game)), el('div.fields', field('Players', players)), more, problem);
}

const encoded = async (file) => (file ? btoa(Array.from(new Uint8Array(await file.slice(0, 1_048_577).arrayBuffer()), (byte) => String.fromCharCode(byte)).join('')) : '');

async function opened(reply) {
  if (reply.error) return showError(reply.error);
  if (!reply.text) return useDeck(reply);
  follow();
  const notices = kept.text ? ['This replaced your game; Undo brings it back.'] : [];
  const own = reply.lacks_deck && (kept.decks[reply.game] || (gameInPlay() === reply.game && kept.deck));
  if (!own) return open(reply.text, reply.deck, notices);
  return open(reply.text, own, [...notices, 'This record came without its deck, so it uses the one that you last gave. If that is the wrong one, open the right one under Menu.']);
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
    const caution = gameInPlay() === 'guardians' ? 'It shows all that your seat saw, so send it to no other player before the end.' : 'It holds no private line and no remark.';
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

export const welcome = () => [
  panel('New game', el('p', 'Note what happens at the table. cardsleuth referees it, and helps only as much as you ask.'), newGame()),
  panel('Or', importer(), deckButtons(), notes(now.picked.notices)),
];

export function showMenu() {
  showSheet('Menu',
    buttons(button('New game', () => showSheet('New game', newGame()), { class: 'main' }), button('Share a link', share), button('Save as a file', save)),
    importer(), deckButtons());
}
