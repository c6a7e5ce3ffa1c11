// Building elements. Text only ever goes in as text nodes, so users' words cannot become markup.

/** @typedef {Node | string | false | null | undefined} Leaf */
/** @typedef {Leaf | Iterable<Leaf | Iterable<Leaf>>} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: Event) => void)>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | string} attributes or just the class
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  const all = typeof attributes === 'string' ? { class: attributes || false } : attributes;
  for (const [name, value] of Object.entries(all)) {
    if (typeof value === 'function') node.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined)
      node.setAttribute(name, value === true ? '' : `${value}`);
  }
  fill(node, ...children);
  return node;
}

/** @type {(node: Element, ...children: Child[]) => void} */
export function fill(node, ...children) {
  const leaves = /** @type {Leaf[]} */ (children.flat(2));
  node.replaceChildren(...leaves.flatMap((leaf) => leaf || []));
}

/** @type {(label: Child, onclick: (event: Event) => void, more?: Attributes) => HTMLButtonElement} */
export const button = (label, onclick, more = {}) =>
  el('button', { type: 'button', onclick, ...more }, label);

/** @param {Leaf[]} children */
export const row = (...children) => el('div', 'buttons row', children);

let groups = 0;

/** @type {(label: string, options: [string, string][], value: string, changed: (value: string) => void) => HTMLElement} */
export function radios(label, options, value, changed) {
  const name = `radios-${++groups}`;
  const choices = options.map(([option, text]) =>
    el(
      'label',
      {},
      el('input', { type: 'radio', name, checked: option === value, onchange: () => changed(option) }),
      el('span', {}, text),
    ),
  );
  return el(
    'div',
    { class: 'radios', role: 'radiogroup', 'aria-label': label },
    el('p', { 'aria-hidden': 'true' }, label),
    choices,
  );
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(label: string, header: Leaf[], rows: Leaf[][], kind?: string) => HTMLElement} */
export function table(label, header, rows, kind = '') {
  const head = header.map((cell) => (cell ? el('th', { scope: 'col' }, cell) : el('td')));
  const body = rows.map(([first, ...rest]) =>
    el(
      'tr',
      {},
      el(first ? 'th' : 'td', { scope: first ? 'row' : false }, first),
      rest.map((cell) => el('td', {}, cell)),
    ),
  );
  const drawn = el('table', kind, el('thead', {}, el('tr', {}, head)), el('tbody', {}, body));
  return el('div', { class: 'wide', tabindex: 0, role: 'group', 'aria-label': label }, drawn);
}
