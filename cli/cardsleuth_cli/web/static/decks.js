// One's own decks: the list, which is in use, and the sheet that edits one.

/** @import { Page } from './page.js' */
/** @import { OwnDeck } from './shelf.js' */
import { deckEditor, picksOf } from './deck-editor.js';
import { button, el, row } from './dom.js';
import { download } from './files.js';

/** @type {Record<string, string>} */
const NAMES = { flower: 'Flower', guardians: 'Guardians' };

/**
 * No `text` switches to the built-in deck.
 * @type {(page: Page, game: string, text: string) => Promise<void>}
 */
async function useDeck(page, game, text) {
  page.follow();
  page.shelf.keep({ decks: { ...page.shelf.kept.decks, [game]: text } });
  page.sheet.close();
  const reply = await page.send({ op: 'offer_deck', game });
  if (!reply.screen) await page.refresh(reply.said);
}

/** @type {(page: Page, deck: Omit<OwnDeck, 'id'> & {id?: string}) => Promise<void>} */
export async function keepDeck(page, deck) {
  page.follow();
  page.shelf.keepDeck(deck);
  await useDeck(page, deck.game, deck.text);
}

/**
 * With no `saved` deck, it starts from the deck of the game in hand, or the one for new games.
 * @type {(page: Page, game: string, saved?: OwnDeck) => Promise<void>}
 */
export async function editDeck(page, game, saved) {
  const { kept } = page.shelf;
  const deck = saved?.text ?? (kept.decks[game] || (page.screen?.players?.game === game ? kept.deck : ''));
  const own = saved ?? kept.ownDecks.find(({ text }) => text === deck);
  const { rows: [header, ...cards] = [], stand_in: isStandIn } = await page.send(
    { op: 'deck', game, deck },
    'Your own deck',
  );
  if (!header || !page.sheet.isOpen) return;
  const key = `deck/${own?.id ?? game}`;
  const draft = page.drafts.of(key);
  const picks = draft?.picks
    ? JSON.parse(draft.picks)
    : picksOf([header, ...cards], game === 'guardians' && !!isStandIn);
  const editor = deckEditor(
    page,
    header,
    picks,
    () => page.drafts.set(key, { picks: JSON.stringify(picks) }),
    (text) => {
      page.drafts.set(key);
      keepDeck(page, { game, name: `My ${game} deck`, ...own, text });
    },
  );
  const discard = () => {
    page.drafts.set(key);
    editDeck(page, game, saved);
  };
  const notes = draft
    ? ['These are your edits, kept from before. They are not in use.']
    : [
        own && own.text !== kept.decks[game] && 'This is your saved deck. It is not in use.',
        deck && !own && 'This is the game’s own deck. Use this deck adds it to yours.',
        isStandIn && 'Name what your cards show, then pick it for each card.',
      ];
  page.showOwnSheet(
    'Your own deck',
    el(
      'div',
      {},
      notes.map((note) => note && el('p', 'warning', note)),
    ),
    row(draft && button('Discard my edits', discard)),
    editor,
    row(button('Back to the built-in deck', () => useDeck(page, game, ''))),
  );
}

/** @type {(page: Page, deck: OwnDeck) => void} */
function offerToDelete(page, { id, game, name, text }) {
  function remove() {
    page.follow();
    const { ownDecks, decks } = page.shelf.kept;
    page.shelf.keep({
      ownDecks: ownDecks.filter((other) => other.id !== id),
      decks: decks[game] === text ? { ...decks, [game]: '' } : decks,
    });
    showDecks(page);
  }
  page.showOwnSheet(
    'Delete this deck?',
    el('p', {}, `${name}. The games that were played with it keep their own copies.`),
    row(
      button('Keep it', () => showDecks(page), { class: 'main' }),
      button('Delete it', remove),
    ),
  );
}

/** @type {(page: Page, deck: OwnDeck) => HTMLElement} */
function drawDeck(page, deck) {
  const { game, name, text } = deck;
  const isInUse = page.shelf.kept.decks[game] === text;
  return el(
    'div',
    { class: 'entry', role: 'group', 'aria-label': name },
    el('p', 'strong', name),
    el('p', 'soft', `${NAMES[game]}.${isInUse ? ' In use for new games.' : ''}`),
    el(
      'div',
      'buttons even',
      button('Use', () => useDeck(page, game, text), { disabled: isInUse }),
      button('Edit', () => editDeck(page, game, deck)),
      button('Save', () => download(`${name.replace(/\.[ct]sv$/i, '')}.csv`, `\ufeff${text}`)),
      button('Delete', () => offerToDelete(page, deck)),
    ),
  );
}

/** @param {Page} page */
function showDecks(page) {
  const about = 'Each game keeps the deck that it was played with.';
  const decks = page.shelf.kept.ownDecks.map((deck) => drawDeck(page, deck));
  page.showOwnSheet('My decks', el('p', 'soft', about), ...decks);
}

/** @param {Page} page */
export const deckButtons = (page) =>
  row(
    ...Object.entries(NAMES).map(([game, name]) => button(`My ${name} deck`, () => editDeck(page, game))),
    page.shelf.kept.ownDecks.length > 0 && button('All my decks', () => showDecks(page)),
  );
