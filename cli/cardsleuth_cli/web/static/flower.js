// The Secret Flower's table, and a turn in three taps: card, slot, answer.

import { withNumbers } from './answers.js';
import { flower } from './art.js';
import { bars, button, buttons, el, field, folding, form, panel, range, select, table } from './dom.js';
import { remembering } from './drafts.js';
import { showReview } from './review.js';
import { add, now, ofThisGame, pick } from './store.js';

export const placesOf = (board) => ['secret', ...board.rows.flat().map((slot) => slot.name)];

export function numbers(board, choose, { off = [], on = [] } = {}) {
  return el('div.numbers', range(board.cards).map((card) =>
    button(`${card}`, () => choose(card), { disabled: off.includes(card), 'aria-pressed': on.includes(card) && 'true' })));
}

function place(board, slot) {
  const { card, slot: chosen, flips } = now.picked;
  const secret = slot.name === 'secret';
  const mayFlip = slot.name in (board.flips ?? {}) || flips?.includes(slot.name);
  const usable = now.turn === null && !secret && (card || !slot.card);
  const label = `${slot.name}, ${slot.card ?? 'face down'}${mayFlip ? ', may be flipped' : ''}`;
  const classes = ['card', slot.card && 'up', secret && 'secret', card && !chosen && usable && 'offered'];
  return el('div.place',
    button([slot.name, slot.card ? el('b', `${slot.card}`) : flower(), el('span')], () => pick({ card, slot: slot.name }), {
      class: classes.filter(Boolean).join(' '), disabled: !usable, 'aria-label': label, 'aria-pressed': `${chosen === slot.name}`,
    }),
    el('ul', mayFlip && el('li.mark', '★ may flip'), slot.answers.map((answer) => el('li', withNumbers(answer)))));
}

export function drawTable(board) {
  const row = (name, slots, due) => el('div', el(due ? 'h3.due' : 'h3', due && '▸ ', name), el('div.row', slots.map((slot) => place(board, slot))));
  return el('section.panel.table', { 'aria-label': 'The table' },
    el('div.rows', row('Flower', [board.secret]), board.rows.map((slots, seat) => row(board.seats[seat].name, slots, board.next?.seat === seat))),
    board.played.length > 0 && el('p.soft', `Played: ${board.played.join(', ')}`),
    board.out.length > 0 && el('p.soft', `Out: ${board.out.join(', ')}`));
}

function answers(board, choose) {
  return board.questions.map(({ name, answers: all }) => el('div.even', { role: 'group', 'aria-label': name },
    all.map(({ say, cards }) => button([say, !/^\d+-\d+$|^odd$|^even$/.test(say) && el('small', cards.join(' '))], () => choose(say)))));
}

function ending(board) {
  if (board.secret.card) return ['The game is over', buttons(button('Review the game', showReview, { class: 'main' }))];
  if (board.guessed) return ['Turn up the Secret Flower', numbers(board, (card) => add(`secret ${card}`))];
  const guesses = board.seats.map(({ letter }) => remembering(ofThisGame(`guess/${letter}`), select([['', '–'], ...range(board.cards)], '', { required: true })));
  return ['Everyone guesses', form('Note the guesses', () => add(`guess ${guesses.map((guess) => guess.value).join(' ')}`),
    el('div.fields', board.seats.map((seat, n) => field(seat.name, guesses[n]))))];
}

/** The title and the controls of what comes next. */
export function nextStep(board) {
  const { card, slot } = now.picked;
  const back = buttons(button('Cancel', () => pick({})));
  if (card && slot) return [`${card} at ${slot}: the answer?`, answers(board, (say) => add(`${card} ${slot} ${say}`)), back];
  if (card) return [`Card ${card}: tap the Hidden card that it asks about`, back];
  if (slot) return [`Flip ${slot}: which number is it?`, numbers(board, (n) => add(`flip ${slot} ${n}`), { off: board.played }), back];
  if (!board.next) return ending(board);
  const cards = numbers(board, (n) => pick({ card: n }), { off: board.played });
  cards.append(button('?', () => pick({ card: '?' }), { 'aria-label': '? (number not noted)' }));
  const { seat, turn, of } = board.next;
  return [`Turn ${turn} of ${of}: which card does ${board.seats[seat].name} play?`, cards, el('p.soft', 'To flip a Hidden card, tap it.')];
}

export function noteSheet({ sheet }) {
  const rows = Object.entries(sheet).map(([slot, cells]) => [slot, ...cells.map((cell) => cell.replace('%', '') || '·')]);
  const drawn = table('Note sheet', ['%', ...range(sheet.secret.length).map(String)], rows, 'table.notes');
  drawn.firstChild.style.minWidth = `${sheet.secret.length * 17 + 36}px`;
  return [drawn, el('p.soft', '· ruled out')];
}

export function drawOdds(board) {
  return [
    panel('The Secret Flower', el('p.soft', `On open information. Worlds left: ${board.worlds}.`), bars(board.odds)),
    folding('Note sheet', noteSheet(board)),
  ];
}
