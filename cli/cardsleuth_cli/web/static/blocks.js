// Draws the blocks that the handler sends.

/** @import { Bar, Block, Button, Item, PageBlock } from './protocol.js' */
/** @import { Page } from './page.js' */
import { tintOf } from './art.js';
import { button, el, table } from './dom.js';
import { drawForm } from './forms.js';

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
      return el('ul', `list ${block.kind}`, block.items.map(drawItem));
    case 'grid':
    case 'notes':
      return table(block.label, block.rows[0], block.rows.slice(1), block.kind);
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
      return el(
        'div',
        group,
        block.layout === 'boxes' && el('b', { 'aria-hidden': 'true' }, block.label),
        block.buttons.map((tap) => drawButton(page, tap)),
      );
    }
    case 'form':
      return drawForm(page, block);
  }
}

/** @type {(page: Page, tap: Button) => HTMLElement} */
function drawButton(page, tap) {
  const { label, detail, name, look, colour } = tap;
  const swatch = colour && el('i', 'swatch');
  if (swatch) swatch.style.background = tintOf(colour);
  return button([label, detail && el('small', {}, ' ', swatch, detail)], () => page.tap(tap), {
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
