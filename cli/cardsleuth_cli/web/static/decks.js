// The editor for one's own deck.

/** @import { Page } from './page.js' */
import { button, el, row, table } from './dom.js';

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
  const oninput = () => page.drafts.set(key, { rows: JSON.stringify(typed()) });
  const cells = /** @type {string[][]} */ (draft?.rows ? JSON.parse(draft.rows) : cards).map((card, n) =>
    card.map((value, at) =>
      el('input', { value, oninput, autocapitalize: 'off', 'aria-label': `Card ${n + 1}, ${header[at]}` }),
    ),
  );
  const typed = () => cells.map((card) => card.map((cell) => cell.value));
  const problem = el('p', { role: 'alert', class: 'bad' });
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const reply = await page.ask({ op: 'deck', rows: [header, ...typed()] });
    if (reply.error) {
      problem.textContent = `${reply.error.line ? `Row ${reply.error.line}: ` : ''}${reply.error.text}`;
      return problem.scrollIntoView({ block: 'nearest' });
    }
    page.drafts.set(key);
    await useDeck(page, game, reply.deck ?? '');
  };
  const discard = () => {
    page.drafts.set(key);
    editDeck(page, game);
  };
  const notes = draft
    ? ['These are your edits, kept from before. They are not in use.']
    : [
        deck !== inUse && 'This is your saved deck. It is not in use.',
        shown && 'This is the game’s own deck. Use this deck saves it in place of yours.',
        isStandIn && 'This deck is a stand-in, at least in part. Change it to match your box.',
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
    el(
      'form',
      { onsubmit },
      table(
        'Deck',
        ['#', ...header],
        cells.map((card, n) => [`${n + 1}`, ...card]),
      ),
      problem,
      row(el('button', { type: 'submit', class: 'main' }, 'Use this deck')),
    ),
    row(button('Back to the built-in deck', () => useDeck(page, game, ''))),
  );
}

/** @param {Page} page */
export const deckButtons = (page) =>
  row(...Object.entries(NAMES).map(([game, name]) => button(`My ${name} deck`, () => editDeck(page, game))));
