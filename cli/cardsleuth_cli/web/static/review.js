// The review after a game.

import { el, notes, table } from './dom.js';
import { consult } from './reasons.js';
import { now, warningsOf } from './store.js';

const ANSWERS = {
  correct: 'Every answer was correct.',
  consistent: 'The answers are consistent, which does not prove them right.',
  wrong: 'An answer was wrong.',
};
const nameOf = (letter) => now.board?.seats.find((seat) => seat.letter === letter).name ?? `Seat ${letter}`;

function skill({ turn, skill: { better, luck_bits: luck } }) {
  const choice = better ? `${better} was better.` : 'No question was clearly better.';
  const fortune = Math.abs(luck) < 0.05 ? '' : ` The answer told ${Math.abs(luck).toFixed(1)} bits ${luck > 0 ? 'more' : 'less'} than expected.`;
  return `Turn ${turn}: ${choice}${fortune}`;
}

function flower(found) {
  const judged = found.turns.filter((turn) => turn.skill);
  return [
    found.won !== null && `The Secret Flower was ${found.secret}. The team ${found.won ? 'won' : 'lost'}.`,
    ...found.wrong.map(({ line, slot, card, right }) => `Line ${line} is wrong: ${slot} was ${card}.${right ? ` The true line is “${right}”.` : ''}`),
    ...found.missed_flips.map(({ slot, card, after_turn: turn }) => `Missed: ${slot} could have been flipped as ${card} after turn ${turn}.`),
    ...found.early_flips.map(({ slot, line }) => `Too early: the flip of ${slot} on line ${line}.`),
    ...found.guesses.filter((guess) => guess.chance).map(({ seat, guess, view, chance, best, best_chance: most }) =>
      `${nameOf(seat)} guessed ${guess}: ${chance} ${view === 'public' ? 'on open information' : 'from that seat'}${best.includes(guess) ? ', the best there was' : `; ${best.join(' or ')} had ${most}`}.`),
    ...judged.map(skill),
    judged.length > 0 && `The better questions are estimates, from bots’ play${judged[0].skill.stand_in ? ' and the stand-in’s questions' : ''}.`,
  ];
}

const guardians = ({ first_safe_turn: turn }) => [turn ? `You could first declare safely on turn ${turn}.` : 'You never had a safe declaration.'];

export function showReview() {
  consult('Review', 'review', {}, (found) => [
    notes(warningsOf(found)),
    [ANSWERS[found.answers], ...(found.game === 'flower' ? flower : guardians)(found)].filter(Boolean).map((sentence) => el('p', sentence)),
    table('Turn by turn', ['Turn', 'Move', 'Worlds left', 'Bits'], found.turns.map((turn) => [`${turn.turn}`, turn.text, turn.worlds, turn.bits.toFixed(1)])),
  ]);
}
