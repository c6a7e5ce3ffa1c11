// The editor for one's own deck: name the colours, cities and answers once, then pick them card by card.

/** @import { Page } from './page.js' */
/**
 * @typedef {{header: string[], names: string[][], cards: number[][]}} Picks
 * each column's names, and each card's pick of them, or -1
 */
import { button, el, fill, radios, row } from './dom.js';

const CONDITIONS = ['same', 'different', 'pairs'];
/** Columns whose names are not the owner's to choose. */
const FIXED = ['card', 'asks', 'condition'];
/** Columns that differ from card to card, and so take one tap. */
const TAPPED = ['asks', 'city', 'condition'];
const GUARDIANS = ['guardian', 'colour', 'city', 'condition'];
const [GUARDIAN, COLOUR] = [0, 1];

/** @type {(rows: string[][]) => Picks} with the columns that a Guardians deck has left out */
export function picksOf([columns, ...rows]) {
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
export function deckEditor(page, picks, changed, save) {
  const { header, names, cards } = picks;
  const isGuardians = header[GUARDIAN] === 'guardian';
  /** @type {(column: string) => boolean} */
  const mayBeUnknown = (column) => (isGuardians ? column !== 'guardian' : column === 'asks');
  const [naming, picking, counts] = [el('div'), el('div'), el('div', 'soft')];
  const problem = el('div', { role: 'alert' });
  /** @type {(at: number) => [string, string][]} */
  const options = (at) => names[at].map((name, n) => [`${n}`, name || `${header[at]} ${n + 1}`]);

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
    const input = el('input', {
      value: names[at][n],
      autocapitalize: 'off',
      placeholder: ownerOf(at, n),
      'aria-label': `${header[at]} ${n + 1}`,
    });
    input.oninput = () => {
      names[at][n] = input.value;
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
    const choices = all.map(([value, name]) =>
      el('option', { value, selected: value === `${card[at]}` }, name),
    );
    const menu = el('select', { 'aria-label': label }, choices);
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
