// What stands above the table until it is seen to: damaged storage, and a missing deck.

/** @import { Page } from './page.js' */
import { chooseDeck, deckFileField } from './decks.js';
import { button, el, row } from './dom.js';
import { download } from './files.js';

/** @type {(text: string, ...controls: HTMLElement[]) => HTMLElement} */
const notice = (text, ...controls) => el('section', 'panel notice', el('p', 'warning', text), controls);

/** @param {Page} page */
function damage(page) {
  function remove() {
    page.follow();
    page.shelf.deleteDamaged();
    page.sheet.close();
    page.refresh();
  }
  const offerToDelete = () =>
    page.showOwnSheet(
      'Delete the damaged data?',
      el('p', {}, 'It cannot be brought back.'),
      row(
        button('Keep it', () => page.sheet.close(), { class: 'main' }),
        button('Delete it', remove),
      ),
    );
  return notice(
    'Some of what this browser kept is damaged, and has been set aside. Your records may still be read in it.',
    row(
      button('Save the damaged data', () => download('cardsleuth-damaged.txt', page.shelf.damaged)),
      button('Delete the damaged data', offerToDelete),
    ),
  );
}

/** @param {Page} page */
function missingDeck(page) {
  const { game = '', missing } = page.screen?.deck ?? {};
  const choose = button('Choose a deck', () => chooseDeck(page, game));
  return missing && notice(`Which deck is ${missing}?`, deckFileField(page), row(choose));
}

/** @param {Page} page */
export const drawNotices = (page) => [Boolean(page.shelf.damaged) && damage(page), missingDeck(page)];
