// An answer such as “colour of 10” has no name on the cards, so it is shown with its numbers.

import { el } from './dom.js';
import { now } from './store.js';

/** The numbers of the unnamed answer in this text, or nothing. */
export function numbersIn(text) {
  const answers = (now.board?.questions ?? []).flatMap((question) => question.answers);
  return answers.find(({ say }) => / of \d+$/.test(say) && ` ${text} `.includes(` ${say} `))?.cards.join(' ');
}

export const withNumbers = (text) => [text, numbersIn(text) && el('small.meaning', numbersIn(text))];
