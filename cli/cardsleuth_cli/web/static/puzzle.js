// Working a puzzle: a record of clues with no turn yet, unless the player goes on to play from it.

import { button, buttons, el, field, form, select, sheetIsOpen, showSheet } from './dom.js';
import { remembering } from './drafts.js';
import { numbers, placesOf } from './flower.js';
import { ruling, showClaim, showError, showHint, steps } from './reasons.js';
import { add, ask, become, kept, now, ofThisGame, pick, version } from './store.js';

export const isPuzzle = (board) => board.clues.length > 0 && !kept.playingOn;

const unsolved = (board) => board.hands[board.me].filter((card) => !(card.guardian && card.colour));

/** Only what is certain is noted, so that a guess never becomes a clue. Hints then move on. */
async function judge(verb, answers) {
  const [basis, waiting] = [version(), el('p', 'Working it out…')];
  showSheet('Your answer', waiting);
  const verdicts = await Promise.all(answers.map((claim) => ask('check', { claim })));
  const failed = verdicts.find((found) => found.error);
  if (failed) return showError(failed.error);
  const proved = version() === basis ? answers.filter((_, n) => verdicts[n].verdict === 'certain') : [];
  for (const claim of proved) await add(`${verb} ${claim}`);
  if (!sheetIsOpen() || !waiting.isConnected) return null;
  return showSheet('Your answer', verdicts.map((found) => [ruling(found), found.steps.length > 0 && el('details', el('summary', 'Why'), steps(found.steps))]));
}

function askFor(board, cards) {
  const fronts = [['', '–'], ...board.fronts.map(({ say, names }) => [say, names.join(' ')])];
  const chosen = cards.map(({ name }) => remembering(ofThisGame(`answer/${name}`), select(fronts, '', { required: true })));
  showSheet('Your answer', form('Check', () => judge('seen', cards.map(({ name }, n) => `${name} ${chosen[n].value}`)),
    cards.map(({ name, city }, n) => el('div.fields', field(city ? `${name} (${city})` : name, chosen[n])))));
}

/** What a tap on each place of a Guardians puzzle does. */
export const puzzleTaps = (board) => Object.fromEntries(unsolved(board).map((card) => [card.name, () => askFor(board, [card])]));

function askForNumber(board, slot) {
  const answer = (card) => {
    pick({});
    judge('flip', [`${slot} ${card}`]);
  };
  return [`Which number is ${slot}?`, numbers(board, answer), buttons(button('Cancel', () => pick({})))];
}

/** The title and the controls, or nothing if this is no puzzle. */
export function puzzleStep(board) {
  if (!isPuzzle(board)) return null;
  if (now.picked.slot) return askForNumber(board, now.picked.slot);
  const playOn = button('Play on from here', () => {
    become({ playingOn: true });
    pick({});
  });
  const controls = (check) => buttons(button('Check my answer', check, { class: 'main' }), button('Hint', () => showHint()), playOn);
  if (board.game === 'flower') {
    return ['Solve the puzzle', el('p.soft', 'Tap a Hidden card once you know it.'), controls(() => showClaim(board, placesOf(board)))];
  }
  const clues = el('ul.lines', board.clues.map(({ line, text }) => el('li', el('span', `${line}`), text)));
  if (!unsolved(board).length) return ['Solved: all your cards are known', clues, buttons(playOn)];
  return ['Solve the puzzle', clues, el('p.soft', 'Tap one of your cards once you know it.'), controls(() => askFor(board, unsolved(board)))];
}
