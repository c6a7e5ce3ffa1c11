// Draws the blocks that the handler sends. A form also keeps its draft, and sends its values.

/** @import { Bar, Block, Button, Field, Form, Item, Link, PageBlock, Suit } from './protocol.js' */
/** @import { Page } from './page.js' */
import { button, el, labelled, radios, row, select, table } from './dom.js';

/** @type {Record<string, string>} deeper than the browser's own, to stand out on a card */
const TINTS = { red: '#b3362b', blue: '#2a5db0', green: '#2c7a3f', gold: '#c79a12' };

/**
 * A colour that the name does not tell is grey, never another colour.
 * @param {string} name
 */
export function tintOf(name) {
  const words = name.split(/[ -]+/);
  const known = [words.join(''), ...words.reverse()].find(
    (word) => /^[a-z]+$/.test(word) && CSS.supports('color', word),
  );
  return known ? (TINTS[known] ?? known) : '#777';
}

/** @type {(text: string, tone?: 'plain' | 'warning' | 'soft') => Block} */
export const say = (text, tone = 'plain') => ({ kind: 'text', lead: '', text, tone });

/** @type {(page: Page, blocks?: PageBlock[]) => HTMLElement[]} */
export const drawBlocks = (page, blocks = []) => blocks.map((block) => drawBlock(page, block));

/** @type {(page: Page, block: PageBlock) => HTMLElement} */
function drawBlock(page, block) {
  switch (block.kind) {
    case 'text':
      return el('p', block.tone, block.lead && el('b', {}, block.lead), block.text);
    case 'heading':
      return el('h3', {}, block.text);
    case 'steps':
    case 'lines':
    case 'items':
      // A puzzle's clues may scroll by themselves.
      return el(
        'ul',
        { class: `list ${block.kind}`, tabindex: block.kind === 'lines' && 0 },
        block.items.map(drawItem),
      );
    case 'grid':
      return table(block.label, block.rows[0], block.rows.slice(1), block.kind);
    case 'notes':
      return shaded(table(block.label, block.rows[0], block.rows.slice(1), block.kind));
    case 'bars':
      return el('div', 'bars', block.bars.map(drawBar));
    case 'fold':
      return folding(page, block.title, drawBlocks(page, block.blocks));
    case 'panel':
      return block.folded
        ? folding(page, block.title, drawBlocks(page, block.blocks), 'panel')
        : el('section', 'panel', el('h2', {}, block.title), drawBlocks(page, block.blocks));
    case 'buttons': {
      const group = {
        class: `buttons ${block.layout}`,
        role: block.label ? 'group' : false,
        'aria-label': block.label || false,
      };
      const taps = block.buttons.map((tap) =>
        drawButton(page, tap, ['numbers', 'hand'].includes(block.layout)),
      );
      if (block.layout !== 'boxes') return el('div', group, taps);
      return el('div', group, el('b', { 'aria-hidden': 'true' }, block.label), el('span', {}, taps));
    }
    case 'form':
      return drawForm(page, block);
    case 'link':
      return drawLink(block);
  }
}

/** @param {Link} link */
function drawLink({ address, code }) {
  const size = code.length;
  const canvas = el('canvas', {
    width: size,
    height: size,
    role: 'img',
    'aria-label': 'The link as a QR code',
  });
  canvas.style.cssText = 'display: block; width: min(100%, 55vh); margin: auto; image-rendering: pixelated';
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  for (const [n, isDark] of [...code.join('')].entries()) {
    // Cameras want dark on light, whatever the theme.
    pen.fillStyle = isDark === '1' ? 'black' : 'white';
    pen.fillRect(n % size, Math.floor(n / size), 1, 1);
  }
  const box = el('input', { readonly: true, value: address, onfocus: () => box.select() });
  async function copy() {
    box.select();
    const copied = await navigator.clipboard?.writeText(address).then(
      () => true,
      () => false,
    );
    tap.textContent = copied ? 'Copied' : 'Selected: copy it now';
  }
  const tap = button('Copy', copy, { class: 'main' });
  return el('div', {}, size > 0 && canvas, labelled('Link', box), row(tap));
}

/**
 * The likelier a card is, the darker its box.
 * @param {HTMLElement} sheet
 */
function shaded(sheet) {
  for (const box of sheet.querySelectorAll('td')) {
    const share = Number.parseInt(box.textContent ?? '', 10);
    if (share) box.style.setProperty('--share', `${8 + share * 0.25}%`);
  }
  return sheet;
}

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: SVGElement[]) => SVGElement} */
export function shape(tag, attributes, ...children) {
  const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, `${value}`);
  node.append(...children);
  return node;
}

/** @param {SVGElement[]} shapes */
export const picture = (...shapes) =>
  shape('svg', { viewBox: '0 0 32 32', 'aria-hidden': 'true' }, ...shapes);

const STEMS = {
  herbaceous: 'M15 31V19C7 19 3 14 3 6c8 0 12 4 13 9 1-7 5-12 13-12 0 9-4 14-12 15v13z',
  woody: 'M10 31l2-12-8-8 3-3 6 5V1h7v14l6-6 3 3-9 10 2 9z',
};

/**
 * A Flower number between the shape of its colour group and its stem.
 * @type {(suit: Suit | undefined, number: string) => HTMLElement}
 */
export function suited(suit, number) {
  const group = el('i', { class: 'group', 'data-shape': suit?.shape, 'aria-hidden': 'true' });
  if (suit?.colour) group.style.color = tintOf(suit.colour);
  const stem = suit?.stem && picture(shape('path', { d: STEMS[suit.stem], class: suit.stem }));
  return el('span', 'suited', suit && group, el('b', {}, number), stem);
}

/** @type {(page: Page, tap: Button, isNumber: boolean) => HTMLElement} */
function drawButton(page, tap, isNumber) {
  const { label, detail, name, look, colour } = tap;
  const swatch = colour && el('i', 'swatch');
  if (swatch) swatch.style.background = tintOf(colour);
  const face = isNumber ? suited(page.screen?.suits?.[label], label) : label;
  return button([face, detail && el('small', {}, ' ', swatch, detail)], () => page.tap(tap), {
    class: look,
    'data-toggles': tap.toggles,
    disabled: look === 'disabled',
    'aria-label': name,
    'aria-pressed': (look === 'pressed' || look === 'released') && `${look === 'pressed'}`,
    'data-key': JSON.stringify(tap.send),
  });
}

/** @param {Item} item */
function drawItem({ label, text, depth }) {
  const item = el('li', {}, el('span', {}, label), el('span', {}, text));
  item.style.marginLeft = `${Math.min(depth, 4) * 1.2}em`;
  return item;
}

/** @param {Bar} bar */
function drawBar({ name, share, percent }) {
  const drawn = el('i');
  drawn.style.width = `${share ? Math.max(share * 100, 1) : 0}%`;
  return [
    el('span', {}, name),
    el('span', {}, percent),
    el('span', { class: 'bar', 'aria-hidden': 'true' }, drawn),
  ];
}

/**
 * Those of the table stay as the player left them. One in a sheet may spoil, so it starts folded.
 * @type {(page: Page, title: string, children: HTMLElement[], kind?: string) => HTMLElement}
 */
function folding(page, title, children, kind = '') {
  const drawn = el(
    'details',
    { class: kind, open: page.unfolded.has(title) },
    el('summary', {}, title),
    children,
  );
  drawn.ontoggle = () =>
    drawn.open && drawn.closest('.side') ? page.unfolded.add(title) : page.unfolded.delete(title);
  return drawn;
}

/** @type {(page: Page, form: Form) => HTMLElement} */
function drawForm(page, { key, fields, submit }) {
  const draftKey = page.draftKey(key);
  const draft = (key && page.drafts.of(draftKey)) || {};
  /** @param {Field} field */
  const idOf = (field) => `${field.name} ${fields.filter(({ name }) => name === field.name).indexOf(field)}`;
  /** @param {Field} field */
  function current(field) {
    const menu = field.most === undefined ? field.options : undefined;
    const drafted = draft[idOf(field)];
    // What was chosen may have left the menu since.
    const stands = drafted !== undefined && (menu?.some(([option]) => option === drafted) ?? true);
    return stands ? drafted : (field.value ?? menu?.[0][0] ?? '');
  }
  /** @type {(name: string) => string} */
  const named = (name) =>
    fields
      .filter((field) => field.name === name && isShown(field))
      .map(current)
      .join(' ');
  /** @type {(field: Field) => boolean} */
  const isShown = ({ when }) =>
    !when ||
    named(when[0])
      .split(' ')
      .some((value) => when[1].includes(value));

  const drawn = fields.map((field) =>
    drawField(page, field, current(field), async (value) => {
      draft[idOf(field)] = value;
      showThoseDue();
      if (key) page.drafts.set(draftKey, draft);
      // Private cards must not come back after a reload, even if they were never sent.
      if (field.guarded && (await page.ask({ op: 'looks_private', statement: value })).private)
        page.drafts.set(draftKey);
    }),
  );
  function showThoseDue() {
    for (const [n, field] of fields.entries()) drawn[n].hidden = !isShown(field);
  }
  showThoseDue();

  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    /** @type {Record<string, unknown>} */
    const given = submit.send ?? {};
    const values = fields.map(({ name }) => [name, `${given[name] ?? ''} ${named(name)}`.trim()]);
    page.tap({ ...submit, send: { ...given, form: key, ...Object.fromEntries(values) } });
  };
  return el(
    'form',
    { onsubmit },
    el('div', 'fields', drawn),
    row(el('button', { type: 'submit', class: 'main' }, submit.label)),
  );
}

/** @type {(page: Page, field: Field, value: string, changed: (value: string) => void) => HTMLElement} */
function drawField(page, field, value, changed) {
  const { label, options, required } = field;
  if (field.most !== undefined) return drawPicks(page, field, value, changed);
  if (field.radios && options) return radios(label, options, value, changed);
  const control = options
    ? select({ required }, options, value)
    : el('input', { value, required, autocapitalize: 'off', autocomplete: 'off' });
  control.oninput = () => changed(control.value);
  return el('label', {}, label, control);
}

/** @type {(page: Page, field: Field, value: string, changed: (value: string) => void) => HTMLElement} */
function drawPicks(page, { label, options = [], most = 0, in_order: inOrder }, value, changed) {
  const all = options.map(([option]) => option);
  const order = el('p', { hidden: !inOrder });
  const taps = options.map(([option, text]) =>
    button(suited(page.screen?.suits?.[text], text), () => toggle(option), { 'data-toggles': true }),
  );
  let picked = value.split(' ').filter(Boolean);
  function mark() {
    for (const [n, tap] of taps.entries()) tap.setAttribute('aria-pressed', `${picked.includes(all[n])}`);
    order.textContent = `In order: ${picked.join(', ') || 'none yet'}.`;
  }
  /** @param {string} option */
  function toggle(option) {
    picked = picked.includes(option)
      ? picked.filter((other) => other !== option)
      : [...picked, option].slice(-most);
    mark();
    changed((inOrder ? picked : all.filter((other) => picked.includes(other))).join(' '));
  }
  mark();
  return el(
    'div',
    { class: 'picks', role: 'group', 'aria-label': label },
    el('h3', {}, label),
    el('div', 'buttons numbers', taps),
    order,
  );
}

const DRAFTS_KEY = 'cardsleuth-drafts';

/** What was typed or picked but is not yet in the game. It outlives a redraw, a closed sheet and a reload. */
export class Drafts {
  /** @type {Record<string, Record<string, string>>} by form, then by field */
  #forms = {};

  constructor() {
    try {
      this.#forms = JSON.parse(sessionStorage.getItem(DRAFTS_KEY) ?? '{}');
    } catch {
      // Then there are none.
    }
  }

  /** @type {(form: string) => Record<string, string> | undefined} */
  of(form) {
    return this.#forms[form];
  }

  /** @type {(form: string, values?: Record<string, string>) => void} with no values, it forgets them */
  set(form, values) {
    if (values) this.#forms[form] = values;
    else delete this.#forms[form];
    try {
      sessionStorage.setItem(DRAFTS_KEY, JSON.stringify(this.#forms));
    } catch {
      // They still last until a reload.
    }
  }
}
