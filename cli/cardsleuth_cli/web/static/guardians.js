// Secret Guardians' table. Only the moves that the library lists as legal are offered.

import { sign, skyline } from './art.js';
import { bars, button, buttons, el, folding, panel, table } from './dom.js';
import { isPuzzle, puzzleTaps } from './puzzle.js';
import { showReview } from './review.js';
import { add, become, kept, now, pick } from './store.js';

const cardsOf = (board) => [...board.hands.flat(), ...board.table.filter((spot) => !spot.empty)];
const sideOf = (card) => `${card.card}${card.front ? 'f' : 'b'}`;
const unnoted = (board) => (isPuzzle(board) ? [] : cardsOf(board).filter((card) => !card.noted));
const toNote = (board) => unnoted(board).filter((card) => !kept.skipped.includes(sideOf(card)));

function setSkipped(skipped) {
  become({ skipped });
  pick({});
}

export const placesOf = (board) => cardsOf(board).map((card) => card.name);

/** What a tap on each place would do now. */
function taps(board) {
  const { verb = { draw: 'draws', discard: 'discards' }[board.next.step], own } = now.picked;
  const found = {};
  if (now.turn !== null || toNote(board).length) return found;
  if (isPuzzle(board)) return puzzleTaps(board);
  for (const move of board.moves.filter((move) => move.verb === verb && verb !== 'names')) {
    if (verb === 'declares') found[move.what] = () => pick({ verb, said: move });
    else if (verb !== 'swaps') found[move.what] = () => add(move.line);
    else if (!own) found[move.what] = () => pick({ verb, own: move.what });
    else if (move.what === own) found[move.taken] = () => add(move.line);
  }
  return found;
}

function place(board, card, tap) {
  if (card.empty) return el('div.place', el('div.card.empty', card.name, el('small', 'empty')));
  const front = [card.guardian, card.colour].filter(Boolean).join(' ');
  const shown = (card.front ? front : card.city) || '?';
  const safe = (board.safe ?? now.picked.flips)?.includes(card.name);
  const asked = now.turn === null && toNote(board)[0]?.name === card.name;
  return el('div.place',
    button([card.name, card.front ? sign(card.guardian, card.colour, board.names) : skyline(), el('small', shown)], tap, {
      class: `card${card.front ? ' up' : ''}${tap ? ' offered' : ''}`, disabled: !tap,
      'aria-label': `${card.name}, ${shown}${card.flipped ? ', flipped' : ''}`, 'aria-pressed': `${asked || now.picked.own === card.name}`,
    }),
    el('ul', card.flipped && el('li', 'flipped'), safe && el('li.mark', '★ wins'), !card.front && front && el('li', front)));
}

export function drawTable(board) {
  const offered = taps(board);
  const row = (name, cards, due) => el('div', el(due ? 'h3.due' : 'h3', due && '▸ ', name), el('div.row', cards.map((card) => place(board, card, offered[card.name]))));
  const name = (seat) => `${board.seats[seat].name}${seat === board.me ? ' (you)' : ''}`;
  return el('section.panel.table', { 'aria-label': 'The table' },
    el('div.rows', board.hands.map((cards, seat) => row(name(seat), cards, seat === board.next.seat)), row('Table', board.table)),
    now.turn === null && unnoted(board).length > 0 && !toNote(board).length && buttons(button('Note the skipped cards', () => setSkipped([]))));
}

function noting(board, cards) {
  const [card] = cards;
  const note = (say) => add(`seen ${card.name} ${say}`);
  const skip = (some) => () => setSkipped([...kept.skipped, ...some.map(sideOf)]);
  const choices = card.front
    ? board.fronts.map(({ say, names }) => button([names[0], el('small', names.slice(1).join(', '))], () => note(say), { 'aria-label': names.join(' ') }))
    : board.names.city.map((city) => button(city, () => note(city)));
  return [
    `What do you see on the ${card.front ? 'front' : 'back'} of ${card.name}?`,
    el('div.fronts', choices),
    buttons(button('Skip', skip([card])), cards.length > 1 && button(`Skip all ${cards.length}`, skip(cards))),
  ];
}

export function nextStep(board) {
  const { step, seat, turn } = board.next;
  const { verb, own, said } = now.picked;
  const who = board.seats[seat].name;
  const back = buttons(button('Cancel', () => pick({})));
  if (step === 'over') return [`${who} has won`, buttons(button('Review the game', showReview, { class: 'main' }))];
  if (toNote(board).length) return noting(board, toNote(board));
  if (said) {
    const question = said.verb === 'names' ? `Is there a ${said.what} facing out?` : `Do the four cards meet the condition on ${said.what}?`;
    return [question, el('div.even', ['Yes', 'No'].map((word) => button(word, () => add(`${said.line} ${word.toLowerCase()}`)))), back];
  }
  if (step === 'draw') return [`Turn ${turn}: tap the card that ${who} draws`];
  if (step === 'name') return [`Which guardian does ${who} name?`, el('div.even', board.moves.map((move) => button(move.what, () => pick({ said: move }))))];
  if (own) return [`Tap the card that ${who} takes for ${own}`, back];
  if (verb || step === 'discard') return [`Tap the card that ${who} ${verb ?? 'discards'}`, verb && back];
  const verbs = [...new Set(board.moves.map((move) => move.verb))];
  const words = { flips: 'Flip', swaps: 'Swap', declares: 'Declare', discards: 'Just discard' };
  return [`A yes. What does ${who} do?`, el('div.even', verbs.map((choice) => button(words[choice], () => pick({ verb: choice }))))];
}

export function drawOdds(board) {
  const spread = (odds) => odds.map(({ name, percent }) => `${name} ${percent}`).join(', ');
  return [
    panel('Your cards', el('p.soft', `Worlds left: ${board.worlds}.`),
      table('Your cards', ['Place', 'Guardian', 'Colour', 'Condition'], Object.entries(board.mine).map(([name, odds]) => [name, ...Object.values(odds).map(spread)])),
      el('h3', 'A yes on your face-out cards'), bars(board.naming),
      board.conditions.length > 0 && [el('h3', 'Your four cards meet'), bars(board.conditions)]),
    folding('Note sheet', table('Note sheet', ['Place', 'Can be'], Object.entries(board.sheet).map(([name, odds]) => [name, spread(odds)]))),
  ];
}
