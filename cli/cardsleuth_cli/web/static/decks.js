// One's own decks: the list, which is in use, and the sheet that edits one.

/** @import { ListedDeck, Send } from './protocol.js' */
/** @import { Page } from './page.js' */
/** @import { OwnDeck } from './stored.js' */
import { deckEditor, picksOf } from './deck-editor.js';
import { button, el, row } from './dom.js';
import { download, encoded, MAX_FILE, TOO_LARGE } from './files.js';

/** @type {Record<string, string>} */
export const NAMES = { flower: 'Flower', guardians: 'Guardians' };
export const RULEBOOK = 'The rulebook’s';

/**
 * Puts a deck into use for new games, and has the game in hand take it if it should.
 * @type {(page: Page, game: string, csv: string, offer?: Partial<Send>) => Promise<void>}
 */
async function useDeck(page, game, csv, offer) {
  page.follow();
  page.shelf.useDeck(game, csv);
  page.sheet.close();
  const reply = await page.send({ op: 'offer_deck', game, csv, ...offer });
  if (!reply.screen) await page.refresh(reply.said);
}

/** @type {(page: Page, deck: ListedDeck & {id?: string}, offer?: Partial<Send>) => Promise<void>} */
export async function keepDeck(page, deck, offer) {
  page.follow();
  if (deck.text) page.shelf.listDeck(deck);
  await useDeck(page, deck.game, deck.text, offer);
}

/** @type {(page: Page) => HTMLElement} for the file that the record in hand lacks */
export function deckFileField(page) {
  const input = el('input', { type: 'file' });
  input.onchange = async () => {
    const [file] = input.files ?? [];
    if (!file) return;
    if (file.size > MAX_FILE) return page.showOwnSheet('Not opened', el('p', {}, TOO_LARGE));
    const { game, csv } = await page.send({ op: 'import', deck_file: await encoded(file) });
    if (!game || !csv) return;
    page.shelf.listDeck({ game, name: file.name, text: csv });
    await page.send({ op: 'take_deck', csv });
  };
  return el('div', 'fields', el('label', {}, 'Open the deck’s file', input));
}

/** @type {(page: Page, game: string) => void} for the game in hand */
export function chooseDeck(page, game) {
  const decks = [
    { name: RULEBOOK, text: '' },
    ...page.shelf.kept.ownDecks.filter((own) => own.game === game),
  ];
  const choices = decks.map(({ name, text }) =>
    button(name, () => page.send({ op: 'take_deck', csv: text })),
  );
  page.showOwnSheet(
    'This game’s deck',
    el('p', 'soft', 'The game is judged again on the deck that you choose. Undo takes that back.'),
    el('div', 'buttons choices', choices),
    row(button('Enter my cards', () => editDeck(page, game))),
  );
}

/**
 * Opens the editor on the deck of this CSV; or with none, on that of the game in hand.
 * @type {(page: Page, game: string, from?: string) => Promise<void>}
 */
export async function editDeck(page, game, from) {
  const { rows, csv: was = '' } = await page.send({ op: 'deck', game, csv: from }, 'Your own deck');
  if (!rows || !page.sheet.isOpen) return;
  const { ownDecks, decks } = page.shelf.kept;
  const own = ownDecks.find(({ text }) => text === was);
  const draft = page.drafts.of(`deck/${was}`);
  const picks = draft ? JSON.parse(draft.picks) : picksOf(rows);
  /** @param {string} csv */
  const keepDraft = (csv) => page.drafts.set(`deck/${csv}`, { picks: JSON.stringify(picks) });
  /** @type {(text: string, isAll: boolean) => void} */
  function save(text, isAll) {
    page.drafts.set(`deck/${was}`);
    if (!isAll) keepDraft(text);
    const offer = from === undefined && !page.screen?.players?.puzzle ? { op: 'take_deck' } : { was };
    keepDeck(page, { game, name: `My ${NAMES[game]} deck`, ...own, text }, offer);
  }
  function discard() {
    page.drafts.set(`deck/${was}`);
    editDeck(page, game, from);
  }
  const note = draft
    ? 'These are your edits, kept from before. They are not in use.'
    : from && own && own.text !== decks[game] && 'This is your saved deck. It is not in use.';
  page.showOwnSheet(
    'Your own deck',
    el('div', {}, note && el('p', 'warning', note)),
    row(
      draft && button('Discard my edits', discard),
      from === undefined && button('Choose another deck', () => chooseDeck(page, game)),
    ),
    deckEditor(page, picks, () => keepDraft(was), save),
    row(decks[game] && button('Back to the rulebook’s deck', () => useDeck(page, game, ''))),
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
    page.refresh();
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
      button('Edit', () => editDeck(page, game, text)),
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
export function deckButtons(page) {
  const { deck, players } = page.screen ?? {};
  /** @param {string} game */
  async function editMine(game) {
    await page.upgrade();
    await editDeck(page, game, page.shelf.kept.decks[game] ?? '');
  }
  return row(
    ...Object.entries(NAMES).map(([game, name]) => button(`My ${name} deck`, () => editMine(game))),
    page.shelf.kept.ownDecks.length > 0 && button('All my decks', () => showDecks(page)),
    deck && !players?.puzzle && button('This game’s deck', () => chooseDeck(page, deck.game)),
  );
}
