// One's own decks: the list, which is in use, and the editor.

/** @import { ListedDeck, Send } from './protocol.js' */
/** @import { Page } from './page.js' */
/** @import { OwnDeck } from './formats.js' */
import {
  button,
  download,
  el,
  encoded,
  entry,
  fill,
  labelled,
  MAX_FILE,
  radios,
  row,
  select,
  TOO_LARGE,
} from './dom.js';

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
    if (file.size > MAX_FILE) return page.tell('Not opened', TOO_LARGE);
    const { game, csv } = await page.send({ op: 'import', deck_file: await encoded(file) });
    if (!game || !csv) return;
    page.shelf.listDeck({ game, name: file.name, text: csv });
    await page.send({ op: 'take_deck', csv });
  };
  return labelled('Open the deck’s file', input);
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
  const warning = `${name}. The games that were played with it keep their own copies.`;
  page.offerToDelete('this deck', warning, () => showDecks(page), remove);
}

/** @type {(page: Page, deck: OwnDeck) => HTMLElement} */
function drawDeck(page, deck) {
  const { game, name, text } = deck;
  const isInUse = page.shelf.kept.decks[game] === text;
  return entry(
    name,
    `${NAMES[game]}.${isInUse ? ' In use for new games.' : ''}`,
    button('Use', () => useDeck(page, game, text), { disabled: isInUse }),
    button('Edit', () => editDeck(page, game, text)),
    button('Save', () => download(`${name.replace(/\.[ct]sv$/i, '')}.csv`, `\ufeff${text}`)),
    button('Delete', () => offerToDelete(page, deck)),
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

// In the editor, you name the colours, cities and answers once, then pick them card by card.

/**
 * @typedef {{header: string[], names: string[][], cards: number[][]}} Picks
 * each column's names, and each card's pick of them, or -1
 */

const CONDITIONS = ['same', 'different', 'pairs'];
/** Columns whose names are not the owner's to choose. */
const FIXED = ['card', 'asks', 'condition'];
/** Columns that differ from card to card, and so take one tap. */
const TAPPED = ['asks', 'city', 'condition'];
const GUARDIANS = ['guardian', 'colour', 'city', 'condition'];
const [GUARDIAN, COLOUR] = [0, 1];

/** @type {(name: string) => string} a deck knows a colour that has no name by one of its cards */
const shown = (name) => (/^colour of \d+$/.test(name) ? '' : name);

/** @type {(rows: string[][]) => Picks} with the columns that a Guardians deck has left out */
function picksOf([columns, ...rows]) {
  const header = columns.includes('guardian') ? GUARDIANS : columns;
  const cards = rows.map((cells) => header.map((column) => cells[columns.indexOf(column)] ?? ''));
  /** @type {Record<string, string[]>} */
  const given = { asks: header.slice(2), condition: CONDITIONS };
  const names = header.map((column, at) => {
    const found = [...new Set(cards.map((card) => card[at]).filter(Boolean))];
    return given[column] ?? (found.length > 0 ? found : ['', '', '', '']);
  });
  const picks = cards.map((card) => card.map((name, at) => (name ? names[at].indexOf(name) : -1)));
  return { header, names, cards: picks };
}

/** @type {(picks: Picks) => string[]} for names in one column that a record could not tell apart */
function twins({ header, names, cards }) {
  /** @param {string} name */
  const keyOf = (name) => name.normalize('NFKC').toLowerCase().replace(/[\s-]/g, '');
  return header.flatMap((column, at) => {
    const used = names[at].filter((name, n) => name && cards.some((card) => card[at] === n));
    return used.flatMap((name, n) => {
      const twin = used.slice(0, n).find((other) => keyOf(other) === keyOf(name));
      return twin ? `“${twin}” and “${name}” would count as one ${column}. Is that right?` : [];
    });
  });
}

/**
 * `changed` hears of every edit. `save` gets the deck once it is sound, and whether it has all the picks.
 * @type {(page: Page, picks: Picks, changed: () => void, save: (deck: string, isAll: boolean) => void) => HTMLElement}
 */
function deckEditor(page, picks, changed, save) {
  const { header, names, cards } = picks;
  const isGuardians = header[GUARDIAN] === 'guardian';
  /** @type {(column: string) => boolean} */
  const mayBeUnknown = (column) => (isGuardians ? column !== 'guardian' : column === 'asks');
  const [naming, picking, counts] = [el('div'), el('div'), el('div', 'soft')];
  const problem = el('div', { role: 'alert' });
  /** @type {(at: number) => [string, string][]} */
  const options = (at) => names[at].map((name, n) => [`${n}`, shown(name) || `${header[at]} ${n + 1}`]);

  function edited() {
    /** @type {(at: number, pick: number) => number} */
    const count = (at, pick) => cards.filter((card) => card[at] === pick).length;
    const lines = header.map((column, at) => {
      const each = options(at).map(([pick, name]) => `${name} ${count(at, Number(pick))}`);
      const left = count(at, -1) > 0 && `; ${count(at, -1)} to pick`;
      return column !== 'card' && el('p', {}, el('b', {}, `${column}: `), each.join(', '), left);
    });
    fill(counts, lines);
    fill(problem);
    // Once cards differ by city or condition, only their owner knows which has which colour.
    fourColours.disabled = cards.some((card) => card.slice(COLOUR + 1).some((pick) => pick >= 0));
  }

  /** @type {(at: number, n: number) => string | undefined} the one guardian that has this name */
  function ownerOf(at, n) {
    const owners = new Set(cards.filter((card) => card[at] === n).map((card) => card[GUARDIAN]));
    return isGuardians && owners.size === 1 ? `${names[GUARDIAN][[...owners][0]]}’s` : undefined;
  }

  /** @type {(label: string, pick: (card: number[], n: number) => number) => HTMLButtonElement} */
  const colouring = (label, pick) =>
    button(label, () => {
      for (const [n, card] of cards.entries()) card[COLOUR] = pick(card, n);
      while (cards.some((card) => card[COLOUR] >= names[COLOUR].length)) names[COLOUR].push('');
      changed();
      drawNames();
      drawCards();
    });
  const oneColour = colouring('Each guardian has one colour', (card) => card[GUARDIAN]);
  const fourColours = colouring(
    'Each comes in four colours',
    (card, n) => cards.slice(0, n).filter((other) => other[GUARDIAN] === card[GUARDIAN]).length,
  );

  /** @type {(at: number, n: number) => HTMLElement} */
  function nameField(at, n) {
    const unnamed = shown(names[at][n]) ? '' : names[at][n];
    const numbers = cards.flatMap((card, number) => (card[at] === n ? number + 1 : []));
    const input = el('input', {
      value: shown(names[at][n]),
      autocapitalize: 'off',
      placeholder: unnamed ? `Cards ${numbers.join(' ')}` : ownerOf(at, n),
      'aria-label': `${header[at]} ${n + 1}`,
    });
    input.oninput = () => {
      names[at][n] = input.value || unnamed;
      changed();
      drawCards();
    };
    return input;
  }

  function drawNames() {
    const columns = header.map((column, at) => {
      const more = button(
        'Another',
        () => {
          names[at].push('');
          drawNames();
          drawCards();
        },
        { 'aria-label': `Another ${column}` },
      );
      const fields = names[at].map((_, n) => nameField(at, n));
      return (
        !FIXED.includes(column) && [
          el('h3', {}, column),
          isGuardians && at === COLOUR && el('div', 'buttons even', oneColour, fourColours),
          el('div', 'names', fields, column !== 'guardian' && more),
        ]
      );
    });
    fill(naming, ...columns);
  }

  /** @type {(card: number[], n: number, at: number) => HTMLElement} */
  function pickField(card, n, at) {
    const label = `Card ${n + 1}, ${header[at]}`;
    /** @param {string} pick */
    const picked = (pick) => {
      card[at] = Number(pick);
      changed();
      edited();
    };
    /** @type {[string, string][]} */
    const all = mayBeUnknown(header[at]) ? [...options(at), ['-1', '?']] : options(at);
    if (header[at] === 'card') return el('b', {}, names[at][card[at]]);
    if (TAPPED.includes(header[at])) return radios(label, all, `${card[at]}`, picked);
    const menu = select({ 'aria-label': label }, all, `${card[at]}`);
    menu.onchange = () => picked(menu.value);
    return menu;
  }

  function drawCards() {
    fill(
      picking,
      cards.map((card, n) =>
        el(
          'div',
          'deck-card',
          isGuardians && el('b', {}, `${n + 1}`),
          header.map((_, at) => pickField(card, n, at)),
        ),
      ),
    );
    edited();
  }

  /** @param {number[]} leftOut columns that are only half filled in */
  async function submit(leftOut = []) {
    const rows = cards.map((card) =>
      card.map((pick, at) => (leftOut.includes(at) ? '' : (names[at][pick] ?? '').trim())),
    );
    const { error, doubts = [], csv = '' } = await page.ask({ op: 'deck', rows: [header, ...rows] });
    const isAll = cards.every((card, n) => card.every((pick, at) => pick < 0 || rows[n][at]));
    const use = () => save(csv, isAll);
    const queries = [...twins(picks), ...doubts];
    if (!error && queries.length === 0) return use();
    const halfDone = [...header.keys()].filter(
      (at) => isGuardians && at !== GUARDIAN && new Set(rows.map((cells) => !cells[at])).size > 1,
    );
    const without = `Use it without ${halfDone.map((at) => header[at]).join(' and ')} for now`;
    const said = error ? [`${error.line ? `Card ${error.line}: ` : ''}${error.text}`] : queries;
    fill(
      problem,
      said.map((text) => el('p', 'warning', text)),
      row(
        !error && button('It is right: use it', use),
        halfDone.length > 0 && button(without, () => submit(halfDone)),
      ),
    );
    problem.scrollIntoView({ block: 'nearest' });
  }

  const how = isGuardians
    ? 'Name what your cards show, then pick it for each card. The cities alone will do for a start.'
    : 'Name the answers as you call them. Pick what each card asks, or let finished games teach that.';
  drawNames();
  drawCards();
  // It is no form, so that Enter cannot save half a deck.
  return el(
    'div',
    'deck',
    el('p', 'soft', how),
    naming,
    el('h3', {}, 'The cards'),
    picking,
    counts,
    row(button('Use this deck', () => submit(), { class: 'main' })),
    problem,
  );
}
