// One seat's own cards. They are in the page only while this sheet is open.

import { bars, button, buttons, closeSheet, el, field, notes, select, sheetIsOpen, showSheet } from './dom.js';
import { draft, forget, setDraft } from './drafts.js';
import { noteSheet, numbers, placesOf } from './flower.js';
import { consult, explanation, showAdvice, showClaim, showError, showHint } from './reasons.js';
import { change, kept, ofThisGame, version, warningsOf } from './store.js';

const IDLE_MS = 45_000;
const sheet = document.getElementById('sheet');
let timer = null;
// The seat whose cards are showing. An answer that comes after they were hidden must not show them again.
let showing = null;
const isShowing = (n) => showing === n && sheetIsOpen();

function stayAwake() {
  clearTimeout(timer);
  timer = setTimeout(closeSheet, IDLE_MS);
}

sheet.addEventListener('close', () => {
  clearTimeout(timer);
  timer = null;
  showing = null;
});
for (const event of ['pointerdown', 'keydown']) sheet.addEventListener(event, () => timer && stayAwake());
document.addEventListener('visibilitychange', () => timer && closeSheet());

export function choosePrivateSeat(board) {
  showSheet('Whose cards?', el('p', 'Pick up the phone first. Your cards hide again when you close this, or after 45 idle seconds.'),
    board.seats.map((seat, n) => button(seat.name, () => showPrivate(board, n), { class: 'choice' })));
}

const picksOf = (board, n) => ofThisGame(`private/${board.seats[n].letter}/${board.seats[n].name}`);

/** Changes the game from within the private view, where any refusal stays too. */
function amend(board, n, op, fields, { refuse = (error) => showError(error), basis } = {}) {
  change(op, { seat: board.seats[n].letter, ...fields }, {
    basis,
    refuse: (error, take) => isShowing(n) && refuse(error, take),
    done() {
      if (op === 'private') forget(picksOf(board, n));
      if (isShowing(n)) showPrivate(board, n);
    },
  });
}

function troubled(board, n, own) {
  const basis = version();
  return [
    notes(warningsOf(own)),
    explanation(own.trouble, (repair) => amend(board, n, 'mend', { repair }, { basis })),
    own.trouble.repairs?.length > 0 && el('p.soft', 'A repair of any line but your private one shows on the table.'),
    buttons(
      button('Enter my cards', () => enter(board, n, own), { class: 'main' }),
      button('Clear my cards', () => amend(board, n, 'private', { statement: '' }))),
  ];
}

function showPrivate(board, n) {
  const { letter, name } = board.seats[n];
  showing = n;
  stayAwake();
  consult(`${name}: private`, 'private', { seat: letter }, ({ private: own }) => (own.trouble ? troubled(board, n, own) : [
    notes(warningsOf(own)),
    el('p', `Row: ${own.row.join(', ') || 'not entered'}. Question cards: ${own.hand.join(', ') || 'not entered'}.`),
    buttons(
      button('Enter my cards', () => enter(board, n, own), { class: own.row.length ? null : 'main' }),
      button('Check a claim', () => showClaim(board, placesOf(board), letter)),
      kept.help !== 'referee' && button('Hint', () => showHint(letter)),
      kept.help === 'everything' && button('Advice', () => showAdvice(letter))),
    own.odds && [el('h3', 'The Secret Flower, from your seat'), bars(own.odds), el('h3', 'Note sheet'), noteSheet(own)],
  ]));
}

/** `problem` is why the last try to save was refused. */
function enter(board, n, saved, problem) {
  const { letter, name } = board.seats[n];
  const key = picksOf(board, n);
  const own = draft(key) ?? { row: saved.row, hand: saved.hand, asks: saved.asks };
  const toggle = (part, most) => (card) => {
    const cards = own[part].includes(card) ? own[part].filter((other) => other !== card) : [...own[part], card].slice(-most);
    setDraft(key, { ...own, [part]: part === 'row' && !saved.sorted ? cards : cards.sort((a, b) => a - b) });
    enter(board, n, saved);
  };
  const questions = [['', 'not said'], ...board.questions.map((question) => question.name)];
  const asks = (card) => select(questions, own.asks[card], {
    onchange({ target }) {
      own.asks[card] = target.value;
      setDraft(key, own);
    },
  });
  const save = () => {
    const hand = own.hand.map((card) => (own.asks[card] ? `${card}:${own.asks[card].replaceAll(' ', '')}` : card));
    const parts = [own.row.length && `row ${own.row.join(' ')}`, hand.length && `hand ${hand.join(' ')}`].filter(Boolean);
    const refuse = (error, take) => enter(board, n, saved, el('div', { role: 'alert' }, explanation(error, take)));
    amend(board, n, 'private', { statement: parts.length ? `private ${letter} ${parts.join(' ')}` : '' }, { refuse });
  };
  const group = (label, part, most, off) => el('div', { role: 'group', 'aria-label': label }, el('h3', `${label}: pick ${most}`), numbers(board, toggle(part, most), { on: own[part], off }));
  showSheet(`${name}: private`, problem,
    group('My Hidden cards', 'row', board.rows[n].length, own.hand.filter((card) => !own.row.includes(card))),
    !saved.sorted && el('p', `Your row is not in order, so pick from left to right: ${own.row.join(', ') || 'none yet'}.`),
    group('My Question cards', 'hand', board.hands[n], own.row),
    el('div.fields', own.hand.map((card) => field(`${card} asks`, asks(card)))),
    buttons(button('Save', save, { class: 'main' })));
}
