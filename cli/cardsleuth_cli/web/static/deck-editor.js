// The editor for one's own deck: name the colours, cities and answers once, then pick them card by card.

/** @import { Page } from './page.js' */
/** @typedef {{names: string[][], cards: number[][]}} Picks each column's names, and each card's pick of them, or -1 */
import { button, el, fill, radios, row } from './dom.js';

const CONDITIONS = ['same', 'different', 'pairs'];
/** Columns whose names are not the owner's to choose. */
const FIXED = ['card', 'asks', 'condition'];
/** Columns that differ from card to card, and so take one tap. */
const TAPPED = ['asks', 'city', 'condition'];

/**
 * `isBlank` leaves out what the Guardians stand-in invents.
 * @type {(rows: string[][], isBlank: boolean) => Picks}
 */
export function picksOf([header, ...cards], isBlank) {
  /** @type {Record<string, string[]>} */
  const given = { asks: header.slice(2), condition: CONDITIONS };
  const names = header.map((column, at) => given[column] ?? [...new Set(cards.map((card) => card[at]))]);
  const picks = cards.map((card) => card.map((name, at) => names[at].indexOf(name)));
  if (!isBlank) return { names, cards: picks };
  return {
    names: [names[0], ['', '', '', ''], ['singapore', '', '', ''], CONDITIONS],
    cards: picks.map(([guardian, colour]) => [guardian, colour, -1, -1]),
  };
}

/**
 * `changed` hears of every edit, and `save` gets the deck once it is sound.
 * @type {(page: Page, header: string[], picks: Picks, changed: () => void, save: (deck: string) => void) => HTMLElement}
 */
export function deckEditor(page, header, { names, cards }, changed, save) {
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
  }

  /** @type {(at: number, n: number) => HTMLElement} */
  function nameField(at, n) {
    const input = el('input', {
      value: names[at][n],
      autocapitalize: 'off',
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
    if (header[at] === 'card') return el('b', {}, names[at][card[at]]);
    if (TAPPED.includes(header[at])) return radios(label, options(at), `${card[at]}`, picked);
    const choices = options(at).map(([value, name]) =>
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
          header.map((_, at) => pickField(card, n, at)),
        ),
      ),
    );
    edited();
  }

  async function submit() {
    const rows = cards.map((card) => card.map((pick, at) => names[at][pick] ?? ''));
    const { error, doubts = [], deck = '' } = await page.ask({ op: 'deck', rows: [header, ...rows] });
    if (!error && doubts.length === 0) return save(deck);
    const said = error ? [`${error.line ? `Card ${error.line}: ` : ''}${error.text}`] : doubts;
    fill(
      problem,
      said.map((text) => el('p', 'warning', text)),
      !error && row(button('It is right: use it', () => save(deck))),
    );
    problem.scrollIntoView({ block: 'nearest' });
  }

  drawNames();
  drawCards();
  // It is no form, so that Enter cannot save half a deck.
  return el(
    'div',
    'deck',
    naming,
    el('h3', {}, 'The cards'),
    picking,
    counts,
    row(button('Use this deck', submit, { class: 'main' })),
    problem,
  );
}
