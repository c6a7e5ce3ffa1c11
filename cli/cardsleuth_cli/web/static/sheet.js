// The one dialog. A private sheet hides itself when it is left alone.

/** @import { Child } from './dom.js' */
import { button, byId, el, fill } from './dom.js';

const IDLE_MS = 45_000;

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
