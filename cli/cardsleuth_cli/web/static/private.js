// One seat's own cards. They are in the page only while this sheet is open.

import { bars, button, buttons, closeSheet, el, field, select, showSheet } from './dom.js';
import { noteSheet, numbers, placesOf } from './flower.js';
import { consult, showAdvice, showClaim, showError, showHint } from './reasons.js';
import { ask, become, kept, refresh } from './store.js';

const IDLE_MS = 45_000;
const sheet = document.getElementById('sheet');
let timer = null;

function stayAwake() {
  clearTimeout(timer);
  timer = setTimeout(closeSheet, IDLE_MS);
}

sheet.addEventListener('close', () => {
  clearTimeout(timer);
  timer = null;
});
for (const event of ['pointerdown', 'keydown']) sheet.addEventListener(event, () => timer && stayAwake());
document.addEventListener('visibilitychange', () => timer && closeSheet());

export function choosePrivateSeat(board) {
  showSheet('Whose cards?', el('p', 'Pick up the phone first. Your cards hide again when you close this, or after 45 idle seconds.'),
    board.seats.map((seat, n) => button(seat.name, () => showPrivate(board, n), { class: 'choice' })));
}

function showPrivate(board, n) {
  const { letter, name } = board.seats[n];
  stayAwake();
  consult(`${name}: private`, 'private', { seat: letter }, ({ private: own }) => [
    el('p', `Row: ${own.row.join(', ') || 'not entered'}. Question cards: ${own.hand.join(', ') || 'not entered'}.`),
    own.trouble && el('p.note', own.trouble),
    buttons(
      button('Enter my cards', () => enter(board, n, own), { class: own.row.length ? null : 'main' }),
      button('Check a claim', () => showClaim(board, placesOf(board), letter)),
      kept.help !== 'referee' && button('Hint', () => showHint(letter)),
      kept.help === 'everything' && button('Advice', () => showAdvice(letter))),
    own.odds && [el('h3', 'The Secret Flower, from your seat'), bars(own.odds), el('h3', 'Note sheet'), noteSheet(own)],
  ]);
}

function enter(board, n, own) {
  const { letter, name } = board.seats[n];
  const toggle = (part, most) => (card) => {
    const cards = own[part].includes(card) ? own[part].filter((other) => other !== card) : [...own[part], card].slice(-most);
    enter(board, n, { ...own, [part]: cards.sort((a, b) => a - b) });
  };
  const questions = [['', 'not said'], ...board.questions.map((question) => question.name)];
  const asks = (card) => select(questions, own.asks[card], { onchange: (event) => { own.asks[card] = event.target.value; } });
  const save = async () => {
    const hand = own.hand.map((card) => (own.asks[card] ? `${card}:${own.asks[card].replaceAll(' ', '')}` : card));
    const parts = [own.row.length && `row ${own.row.join(' ')}`, hand.length && `hand ${hand.join(' ')}`].filter(Boolean);
    const reply = await ask('private', { seat: letter, statement: parts.length ? `private ${letter} ${parts.join(' ')}` : '' });
    if (reply.error) return showError(reply.error);
    become(reply.text);
    await refresh();
    return showPrivate(board, n);
  };
  const group = (label, part, most, off) => el('div', { role: 'group', 'aria-label': label }, el('h3', `${label}: pick ${most}`), numbers(board, toggle(part, most), { on: own[part], off }));
  showSheet(`${name}: private`,
    group('My Hidden cards', 'row', board.rows[n].length, own.hand),
    group('My Question cards', 'hand', board.hands[n], own.row),
    el('div.fields', own.hand.map((card) => field(`${card} asks`, asks(card)))),
    buttons(button('Save', save, { class: 'main' })));
}
