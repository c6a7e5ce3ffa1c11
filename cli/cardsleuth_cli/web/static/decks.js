// One's own decks: which is in use, and the sheet that edits one.

/** @import { Page } from './page.js' */
import { deckEditor, picksOf } from './deck-editor.js';
import { button, el, row } from './dom.js';

const NAMES = { flower: 'Flower', guardians: 'Guardians' };

/**
 * No `deck` switches to the built-in one, and leaves the saved one saved.
 * @type {(page: Page, game: string, deck: string) => Promise<void>}
 */
export async function useDeck(page, game, deck) {
  page.follow();
  const { decks, builtIn } = page.shelf.kept;
  page.shelf.keep({
    decks: deck ? { ...decks, [game]: deck } : decks,
    builtIn: { ...builtIn, [game]: !deck },
  });
  page.sheet.close();
  const reply = await page.send({ op: 'offer_deck', game });
  if (!reply.screen) await page.refresh(reply.said);
}

/**
 * `shown` is the deck of the game in hand, if that was asked for.
 * @type {(page: Page, game: string, shown?: string) => Promise<void>}
 */
async function editDeck(page, game, shown) {
  const { kept, chosenDecks } = page.shelf;
  const inUse = page.screen?.players?.game === game ? kept.deck : (chosenDecks[game] ?? '');
  const deck = shown || kept.decks[game] || inUse;
  const { rows: [header, ...cards] = [], stand_in: isStandIn } = await page.send(
    { op: 'deck', game, deck },
    'Your own deck',
  );
  if (!header || !page.sheet.isOpen) return;
  const key = `deck/${game}`;
  const draft = page.drafts.of(key);
  const picks = draft?.picks
    ? JSON.parse(draft.picks)
    : picksOf([header, ...cards], game === 'guardians' && !!isStandIn);
  const editor = deckEditor(
    page,
    header,
    picks,
    () => page.drafts.set(key, { picks: JSON.stringify(picks) }),
    (made) => {
      page.drafts.set(key);
      useDeck(page, game, made);
    },
  );
  const discard = () => {
    page.drafts.set(key);
    editDeck(page, game);
  };
  const notes = draft
    ? ['These are your edits, kept from before. They are not in use.']
    : [
        deck !== inUse && 'This is your saved deck. It is not in use.',
        shown && 'This is the game’s own deck. Use this deck saves it in place of yours.',
        isStandIn && 'Name what your cards show, then pick it for each card.',
      ];
  page.showOwnSheet(
    'Your own deck',
    el(
      'div',
      {},
      notes.map((note) => note && el('p', 'warning', note)),
    ),
    row(
      draft
        ? button('Discard my edits', discard)
        : deck !== inUse && inUse && button('Show this game’s deck', () => editDeck(page, game, inUse)),
    ),
    editor,
    row(button('Back to the built-in deck', () => useDeck(page, game, ''))),
  );
}

/** @param {Page} page */
export const deckButtons = (page) =>
  row(...Object.entries(NAMES).map(([game, name]) => button(`My ${name} deck`, () => editDeck(page, game))));
