// Draws the whole page: the tools, and the table or the first screen.

/** @import { Page } from './page.js' */
import { drawBlocks } from './blocks.js';
import { button, byId, el, fill, row } from './dom.js';
import { showMenu, welcome } from './menu.js';
import { drawNotices } from './notices.js';
import { drawScreen, showWhatIsAsked } from './table.js';

/** @param {Page} page */
function drawTools(page) {
  /** @type {(label: string, onclick: () => void, disabled?: boolean) => HTMLElement} */
  const tool = (label, onclick, disabled) => button(label, onclick, { disabled, 'data-key': label });
  return [
    tool('Undo', () => page.undo()),
    tool('Redo', () => page.tap({ label: 'Redo', send: { op: 'redo' } }), !page.screen?.can_redo),
    tool('Menu', () => showMenu(page)),
  ];
}

/** @param {Page} page */
function drawMain(page) {
  if (page.screen) return drawScreen(page, page.screen);
  if (!page.shelf.kept.text) return welcome(page);
  const again = row(button('Try again', () => page.refresh()));
  return el('section', 'panel', el('div', 'said', drawBlocks(page, page.said)), again);
}

/** @param {Page} page */
export function drawPage(page) {
  const [main, tools, focused] = [byId('page'), byId('tools'), document.activeElement];
  const hadFocus = main.contains(focused) || tools.contains(focused);
  const key = focused?.closest('.side, #tools') && focused.getAttribute('data-key');
  const asked = byId('next')?.textContent;
  fill(tools, page.shelf.kept.text && drawTools(page));
  main.classList.toggle('playing', Boolean(page.screen));
  fill(main, drawNotices(page), drawMain(page));
  // On a phone the control that was tapped can be screens below the table.
  if (asked !== byId('next')?.textContent) showWhatIsAsked();
  if (!page.screen) main.querySelector('.said p')?.scrollIntoView({ block: 'nearest' });
  const spoken = [...main.querySelectorAll('.said p, #next')];
  byId('said').textContent = spoken.map((node) => node.textContent).join(' ');
  if (hadFocus && !page.sheet.isOpen) {
    // Drawing replaces every control, so the keyboard's place is given back.
    const same = key && document.querySelector(`:enabled[data-key="${CSS.escape(key)}"]`);
    /** @type {HTMLElement | null} */ (same || byId('next'))?.focus({ preventScroll: true });
  }
}
