// Building elements. Text only ever goes in as text nodes, so users' words cannot become markup.

export function el(spec, ...children) {
  const [tag, ...classes] = spec.split('.');
  const node = document.createElement(tag);
  if (classes.length) node.classList.add(...classes);
  if (children[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(children.shift())) {
      if (name.startsWith('on')) node.addEventListener(name.slice(2), value);
      else if (value !== false && value != null) node.setAttribute(name, value === true ? '' : value);
    }
  }
  return fill(node, children);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

export const button = (label, onclick, more = {}) => el('button', { type: 'button', onclick, ...more }, label);
export const buttons = (...children) => el('div.buttons', children);
export const panel = (title, ...children) => el('section.panel', el('h2', title), children);
export const field = (label, input) => el('label', label, input);
export const notes = (sentences = []) => sentences.map((sentence) => el('p.note', sentence));
export const range = (count) => Array.from({ length: count }, (_, index) => index + 1);

export function select(options, chosen, more = {}) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, option]));
  return el('select', more, pairs.map(([value, label]) => el('option', { value, selected: value === chosen }, `${label}`)));
}

export function form(label, submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return el('form', { onsubmit }, children, buttons(el('button.main', { type: 'submit' }, label)));
}

export function bars(entries) {
  return el('div.bars', entries.map(({ name, share, percent }) => {
    const drawn = el('i');
    drawn.style.width = `${share ? Math.max(share * 100, 1) : 0}%`;
    return [el('span', name), el('span', percent), el('span.bar', { 'aria-hidden': 'true' }, drawn)];
  }));
}

export function table(label, header, rows, kind = 'table') {
  const head = el('tr', header.map((cell) => el('th', { scope: 'col' }, cell)));
  const body = rows.map(([first, ...rest]) => el('tr', el('th', { scope: 'row' }, first), rest.map((cell) => el('td', cell))));
  return el('div.wide', { tabindex: 0, role: 'group', 'aria-label': label }, el(kind, el('thead', head), el('tbody', body)));
}

const opened = new Set();

/** A section that folds, and stays as the player left it when the page is drawn again. */
export function folding(title, ...children) {
  const ontoggle = (event) => (event.target.open ? opened.add(title) : opened.delete(title));
  return el('details.panel', { open: opened.has(title), ontoggle }, el('summary', title), children);
}

const sheet = document.getElementById('sheet');
// Emptied, not just closed, so that private cards are nowhere in the page.
sheet.addEventListener('close', () => sheet.open || fill(sheet));

export function showSheet(title, ...children) {
  const heading = el('h2', { id: 'sheet-title', tabindex: -1 }, title);
  fill(sheet, el('div.top', heading, button('Close', closeSheet)), children);
  if (!sheet.open) sheet.showModal();
  heading.focus();
}

export function closeSheet() {
  fill(sheet).close();
}

export const sheetIsOpen = () => sheet.open;

export function announce(text) {
  document.getElementById('said').textContent = text;
}
