// The page's parts in the browser: elements, the dialog, files and taps.
// Text only ever goes in as text nodes, so users' words cannot become markup.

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

/** @type {(label: string, input: HTMLElement) => HTMLElement} */
export const labelled = (label, input) => el('div', 'fields', el('label', {}, label, input));

/** @type {(name: string, about: string, ...buttons: HTMLElement[]) => HTMLElement} of a list of games or decks */
export const entry = (name, about, ...buttons) =>
  el(
    'div',
    { class: 'entry', role: 'group', 'aria-label': name },
    el('p', 'strong', name),
    el('p', 'soft', about),
    el('div', 'buttons even', buttons),
  );

/** @type {(attributes: Attributes, options: [string, string][], value: string) => HTMLSelectElement} */
export const select = (attributes, options, value) =>
  el(
    'select',
    attributes,
    options.map(([option, text]) => el('option', { value: option, selected: option === value }, text)),
  );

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

const IDLE_MS = 45_000;

/** The one dialog. A private sheet hides itself when it is left alone. */
export class SheetView {
  /** Changes whenever the sheet does, so that a late answer can tell that it is no longer wanted. */
  serial = 0;
  isPrivate = false;
  #dialog = /** @type {HTMLDialogElement} */ (byId('sheet'));
  #timer = 0;

  constructor() {
    this.#dialog.addEventListener('close', () => this.isOpen || !this.#dialog.firstChild || this.close());
    for (const event of ['pointerdown', 'keydown'])
      this.#dialog.addEventListener(event, () => this.#stayAwake());
    addEventListener('popstate', () => this.isOpen && !location.hash && this.close());
    document.addEventListener('visibilitychange', () => this.isPrivate && this.close());
  }

  get isOpen() {
    return this.#dialog.open;
  }

  /** @type {(title: string, children: Child, isPrivate?: boolean) => void} */
  show(title, children, isPrivate = false) {
    const heading = el('h2', { id: 'sheet-title', tabindex: -1 }, title);
    fill(
      this.#dialog,
      el(
        'div',
        'top',
        heading,
        button('Close', () => this.close()),
      ),
      isPrivate &&
        el('p', 'warning', 'Private: keep the screen to yourself, and close this before you pass it on.'),
      children,
    );
    this.serial += 1;
    this.isPrivate = isPrivate;
    this.#stayAwake();
    // So that Back closes the sheet, and does not leave the page.
    if (!history.state?.sheet && !location.hash) history.pushState({ sheet: true }, '');
    if (!this.isOpen) this.#dialog.showModal();
    this.#dialog.classList.toggle('private', isPrivate);
    this.#dialog.scrollTop = 0;
    heading.focus({ preventScroll: true });
  }

  /** Emptied, not just closed, so that private cards are nowhere in the page. */
  close() {
    fill(this.#dialog);
    this.serial += 1;
    this.isPrivate = false;
    this.#stayAwake();
    this.#dialog.close();
  }

  #stayAwake() {
    clearTimeout(this.#timer);
    if (this.isPrivate) this.#timer = setTimeout(() => this.close(), IDLE_MS);
  }
}

export const MAX_FILE = 10 * 1_048_576;
export const TOO_LARGE = 'That file is over the limit of 10 MB.';

/** @param {File | undefined} file */
export async function encoded(file) {
  const bytes = new Uint8Array((await file?.arrayBuffer()) ?? []);
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}

/** @type {(name: string, content: BlobPart) => void} */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  el('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

const DOUBLE_MS = 400;
const DOUBLE_PIXELS = 24;

/** A double tap is one tap. Its second half would land on whatever the first half put there. */
export function guardAgainstDoubleTaps() {
  let last = { time: Number.NEGATIVE_INFINITY, x: 0, y: 0 };
  /** @param {MouseEvent} event */
  function guard(event) {
    const { timeStamp: time, clientX: x, clientY: y } = event;
    const target = /** @type {Element} */ (event.target);
    // A key makes a click with no count, and a label passes its click on at the same instant.
    if (event.detail === 0 || time === last.time) return;
    if (time - last.time < DOUBLE_MS && Math.hypot(x - last.x, y - last.y) < DOUBLE_PIXELS) {
      event.preventDefault();
      event.stopPropagation();
    } else if (target.closest('button:not([data-toggles])')) {
      last = { time, x, y };
    }
  }
  addEventListener('click', guard, { capture: true });
}
