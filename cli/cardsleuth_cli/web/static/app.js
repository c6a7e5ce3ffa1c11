// The page: the table and what comes next; then help, odds and the history.

import { announce, button, buttons, closeSheet, el, field, fill, folding, form, notes, panel, range, select, sheetIsOpen, showSheet } from './dom.js';
import { draft, forget, remembering } from './drafts.js';
import * as flower from './flower.js';
import * as guardians from './guardians.js';
import { openLink, showMenu, welcome } from './menu.js';
import { choosePrivateSeat } from './private.js';
import { puzzleStep } from './puzzle.js';
import { explanation, showAdvice, showClaim, showError, showHint } from './reasons.js';
import { showReview } from './review.js';
import { ask, change, hooks, keep, kept, now, ofThisGame, pick, redo, refresh, undo, version, warningsOf } from './store.js';

const GAMES = { flower, guardians };
const LEVELS = [['referee', 'Referee only'], ['hints', 'Hints'], ['everything', 'Everything']];
const page = document.getElementById('page');

function setHelp(level) {
  keep({ help: level });
  refresh(null, now.picked);
}

async function referee() {
  const reply = await ask('referee');
  return reply.error ? showError(reply.error) : pick({ ...now.picked, flips: reply.places });
}

function help(board) {
  const isFlower = board.game === 'flower';
  const { flips } = now.picked;
  const none = isFlower ? 'No card may be flipped.' : 'No declaration is safe now.';
  const ruling = flips && (flips.length ? `Yes: ${flips.join(', ')}.` : none);
  if (ruling) announce(ruling);
  return panel('Help',
    el('div.even', { role: 'group', 'aria-label': 'How much help' }, LEVELS.map(([level, label]) => button(label, () => setHelp(level), { 'aria-pressed': `${kept.help === level}` }))),
    buttons(
      button(isFlower ? 'May we flip?' : 'May I declare?', referee),
      button('Check a claim', () => showClaim(board, GAMES[board.game].placesOf(board))),
      kept.help !== 'referee' && button('Hint', () => showHint()),
      isFlower ? button('My cards', () => choosePrivateSeat(board)) : kept.help === 'everything' && button('Advice', () => showAdvice())),
    ruling && el('p.verdict', ruling));
}

function editLine({ line, text }) {
  const [input, basis] = [el('input', { value: text, autocapitalize: 'off' }), version()];
  const submit = (statement) => {
    closeSheet();
    change('edit', { line, statement }, { basis, retype: () => editLine({ line, text: statement || text }) });
  };
  showSheet(`Line ${line}`, form('Change it', () => submit(input.value), el('div.fields', field('Statement', input))), buttons(button('Remove the line', () => submit(''))));
}

const typedKey = () => ofThisGame('statement');
const forgetTyped = () => forget(typedKey());
const addTyped = (statement) => change('add', { statement }, { retype, done: forgetTyped, drop: forgetTyped });

function statementBox() {
  const key = typedKey();
  // Private cards must not come back after a reload, even if Add was never tapped.
  const oninput = async ({ target: { value: statement } }) => {
    if ((await ask('lines', { statement })).private && draft(key) === statement) forget(key);
  };
  return remembering(key, el('input', { oninput, autocapitalize: 'off', autocomplete: 'off', required: true }));
}

function retype() {
  const input = statementBox();
  const submit = () => {
    closeSheet();
    addTyped(input.value);
  };
  showSheet('A new line', form('Add', submit, el('div.fields', field('Statement', input))));
}

const lines = (history) => el('ul.lines', history.map((entry) => el('li', el('span', `${entry.line}`), button(entry.text, () => editLine(entry)))));

async function lookBack(turn) {
  now.turn = turn;
  await refresh();
  // On a phone the table is screens above the control.
  document.getElementById('next')?.scrollIntoView({ block: 'center' });
}

function history(board) {
  const typed = statementBox();
  const turns = [['', 'Now'], ...range(board.turns).map((turn) => [turn - 1, `Before turn ${turn}`])];
  const onchange = ({ target }) => lookBack(target.value === '' ? null : Number(target.value));
  return folding('History', el('p.soft', 'Tap a line to change it.'), lines(board.history),
    el('div.fields', field('Look back', select(turns, now.turn ?? '', { onchange }))),
    form('Add', () => addTyped(typed.value), el('div.fields', field('Type any statement', typed))),
    kept.help === 'everything' && buttons(button('Review so far', showReview)));
}

function playing(board) {
  const game = GAMES[board.game];
  const { notices = [] } = now.picked;
  const puzzle = now.turn === null ? puzzleStep(board) : null;
  const [title, ...controls] = now.turn === null
    ? puzzle ?? game.nextStep(board)
    : [`Looking back: before turn ${now.turn + 1}`, buttons(button('Back to now', () => lookBack(null), { class: 'main' }))];
  announce([...notices, title].join(' '));
  return [
    el('div.column',
      board.title && el('h2', board.title),
      game.drawTable(board),
      el(puzzle && !notices.length && !now.picked.slot ? 'section.panel.turn.puzzle' : 'section.panel.turn', notes(notices), el('h2', { id: 'next', tabindex: -1 }, title), controls)),
    el('div.column',
      now.unsaved && el('p.note', 'This browser is not keeping the game. Save it as a file before you leave.'),
      notes(warningsOf(board).filter((warning) => !notices.includes(warning))),
      board.note && el('p.note', board.note),
      help(board), board.worlds && game.drawOdds(board), history(board)),
  ];
}

const troubled = (error) => [
  panel('This record needs mending', notes(now.picked.notices), explanation(error, (repair) => change('mend', { repair })), !error.kind && buttons(button('Try again', () => refresh()))),
  panel('Its lines', lines(error.history)),
];

hooks.refuse = showError;
hooks.draw = () => {
  const focused = page.contains(document.activeElement) || document.activeElement.parentElement?.id === 'tools';
  const label = document.activeElement.textContent;
  fill(document.getElementById('tools'), kept.text && [
    button('Undo', undo), button('Redo', redo, { disabled: !kept.future.length }), button('Menu', showMenu),
  ]);
  page.classList.toggle('playing', Boolean(now.board));
  if (!now.board) announce(now.picked.notices?.join(' ') ?? '');
  fill(page, now.board ? playing(now.board) : now.trouble ? troubled(now.trouble) : welcome());
  if (focused && !sheetIsOpen()) {
    // Drawing replaces every control, so the keyboard's place is given back.
    const same = [...document.querySelectorAll('#tools button:enabled, .column + .column button')].find((node) => node.textContent === label);
    (same ?? document.getElementById('next'))?.focus({ preventScroll: true });
  }
};

addEventListener('hashchange', openLink);
await refresh();
await openLink();
