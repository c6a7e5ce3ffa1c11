// Claims, hints, advice, and errors with their repairs.

import { numbersIn, withNumbers } from './answers.js';
import { button, buttons, closeSheet, el, field, form, notes, select, sheetIsOpen, showSheet, table } from './dom.js';
import { ask } from './store.js';

const REPAIRS_SHOWN = 6;
const OWN_REPAIRS_SHOWN = 3;

export function steps(all) {
  return el('ol.steps', all.map((step) => {
    const item = el('li', el('span', `${step.number}.`), el('span', step.text));
    item.style.marginLeft = `${Math.min(step.depth, 4) * 1.2}em`;
    return item;
  }));
}

/** The best repairs of the line just entered come first: the player can see at a glance if that was the slip. */
function inOrder({ repairs = [], entered, line }) {
  const own = repairs.filter((repair) => repair.line === (entered ?? line)).slice(0, OWN_REPAIRS_SHOWN);
  return [...own, ...repairs.filter((repair) => !own.includes(repair))];
}

export function explanation(error, take) {
  const lines = error.clash ?? (error.typed ? [{ line: error.line, text: error.typed }] : []);
  const repair = (found) => button(withNumbers(`${found.line ? `Line ${found.line}` : 'Add'}: ${found.text}`), () => take(found), { class: 'choice' });
  const repairs = take ? inOrder(error).map(repair) : [];
  return [
    el('ul.lines', lines.map(({ line, text }) => el('li', el('span', `${line ?? ''}`), el('code', withNumbers(text))))),
    el('p', error.text),
    repairs.length > 0 && [el('h3', error.repairs[0].partial ? 'Tap a repair; none mends the whole record' : 'Tap the repair that matches the table'), repairs.slice(0, REPAIRS_SHOWN)],
    repairs.length > REPAIRS_SHOWN && el('details', el('summary', `More repairs (${repairs.length - REPAIRS_SHOWN})`), repairs.slice(REPAIRS_SHOWN)),
    error.steps?.length > 0 && el('details', el('summary', 'Why'), steps(error.steps)),
  ];
}

export function showError(error, take, retype) {
  const closeAndTake = take && ((repair) => {
    closeSheet();
    take(repair);
  });
  showSheet(error.kind === 'contradiction' ? 'That cannot be' : 'That did not work', explanation(error, closeAndTake),
    retype && buttons(button('Correct what I typed', retype)));
}

/** Asks, and shows the answer in the sheet, unless the player has closed that meanwhile. */
export async function consult(title, op, fields, draw) {
  const waiting = el('p', 'Working it out…');
  showSheet(title, waiting);
  const reply = await ask(op, fields);
  if (!sheetIsOpen() || !waiting.isConnected) return;
  if (reply.error) showError(reply.error);
  else showSheet(title, draw(reply), reply.note && el('p.note', reply.note));
}

const VERDICTS = { certain: '✓ Certain', possible: '? Possible, but not certain', impossible: '✗ Impossible' };
export const ruling = (found) => el('p.verdict', `${VERDICTS[found.verdict]}: ${found.claim}.`);

function verdict(found) {
  return [
    ruling(found),
    found.open_to_all === false && el('p', 'That rests on your private cards, so it is not open to all.'),
    'may_flip' in found && el('p', found.may_flip ? 'It may be flipped.' : 'It may not be flipped as that.'),
    found.example
      ? el('details', el('summary', 'The chance, and a world of each kind'), el('p', `The chance is ${found.percent}.`),
        table('Two worlds', ['Place', 'It holds', 'It fails'], Object.entries(found.example).map(([place, card]) => [place, `${card}`, `${found.counterexample[place]}`])))
      : steps(found.steps),
  ];
}

export function showClaim(board, places, seat) {
  const options = board.game === 'flower'
    ? [...Array.from({ length: board.cards }, (_, n) => [`card ${n + 1}`, n + 1]), ...board.questions.flatMap((q) => q.answers.map(({ say }) => [say, numbersIn(say) ? `${say} (${numbersIn(say)})` : say]))]
    : [...Object.values(board.names).flat(), ...board.fronts.map((front) => front.say)];
  const [place, verb, what] = [select(places), select(['is', 'is not']), select(options)];
  const submit = () => consult('Your claim', 'check', { seat, claim: `${place.value} ${verb.value} ${what.value}` }, verdict);
  showSheet('Is my claim right?', form('Check', submit, el('div.fields', field('Card', place), field('Is or is not', verb), field('What', what))));
}

export function showHint(seat, degree = 1) {
  consult('Hint', 'hint', { seat, degree }, (found) => [
    found.hints.map((sentence) => el('p', sentence)),
    found.steps ? steps(found.steps) : found.found && buttons(button('Tell me more', () => showHint(seat, degree + 1), { class: 'main' })),
  ]);
}

export function showAdvice(seat) {
  consult('Advice', 'advise', { seat, turn: null }, ({ moves, chances, notes: remarks }) => [
    el('ol', moves.slice(0, 6).map((move, n) => el('li', el('b', move.line), ` ${chances[n]}`, move.tied && ' (cannot be told from the first)', el('p.soft', move.reason)))),
    notes(remarks),
  ]);
}
