// The page: it sends what a control carries, keeps what comes back, and draws it.

/** @import { Block, Button, Reply, Screen, Send, Sheet } from './protocol.js' */
import { call } from './backend.js';
import { drawBlocks, say } from './blocks.js';
import { button, byId, el, fill, row } from './dom.js';
import { Drafts } from './drafts.js';
import { showMenu, welcome } from './menu.js';
import { SheetView } from './sheet.js';
import { Shelf } from './shelf.js';
import { drawScreen, showWhatIsAsked } from './table.js';

const OVERTAKEN = 'The game has changed meanwhile, so this was not noted. Look at the table, and try again.';

export class Page {
  shelf = new Shelf();
  drafts = new Drafts();
  sheet = new SheetView();
  /** @type {Set<string>} */
  unfolded = new Set();
  /** @type {Screen | undefined} */
  screen;
  /** @type {Button[]} */
  #taps = [];
  #sheetBasis = '';
  #asking = 0;
  #sending = false;

  constructor() {
    this.shelf.load();
  }

  /**
   * A draft belongs to its game, and must show in no other.
   * @param {string} form
   */
  draftKey(form) {
    return `${this.shelf.kept.id}/${form}`;
  }

  /** @type {(send: Send) => Promise<Reply>} */
  async ask(send) {
    const { text, deck, memory, help } = this.shelf.kept;
    document.body.setAttribute('aria-busy', `${++this.#asking > 0}`);
    try {
      return await call({ text, deck, memory, help, decks: this.shelf.chosenDecks, ...send });
    } catch (failure) {
      return { error: { text: /** @type {Error} */ (failure).message } };
    } finally {
      document.body.setAttribute('aria-busy', `${--this.#asking > 0}`);
    }
  }

  /** @param {Button} tap */
  tap(tap) {
    // A second tap before the answer would be made on the old game.
    if (this.#sending) return;
    if (tap.next) {
      this.#taps.push(tap);
      this.#draw([]);
    } else if (tap.send) {
      const statement = [...this.#taps, tap].map(({ word }) => word).join(' ');
      this.send(tap.word === undefined ? tap.send : { ...tap.send, statement }, tap.waiting);
    }
  }

  cancel() {
    this.#taps = [];
    this.#draw([]);
  }

  /**
   * With `waiting`, a sheet of that title opens at once, and other taps need not wait.
   * @type {(send: Send, waiting?: string) => Promise<Reply>}
   */
  async send(send, waiting) {
    const { shelf, sheet } = this;
    const basis = (sheet.isOpen && this.#sheetBasis) || shelf.version;
    if (waiting)
      this.showSheet({ title: waiting, blocks: [say('Working it out…')], private: sheet.isPrivate });
    const [serial, draft] = [sheet.serial, this.draftKey(send.form ?? '')];
    this.#sending = !waiting;
    const reply = await this.ask(send);
    if (!waiting) this.#sending = false;
    this.follow();
    const isStale = basis !== shelf.version && !reply.opened;
    if (isStale && (reply.memory || reply.error)) {
      this.#showError(OVERTAKEN);
      return reply;
    }
    if (reply.memory || reply.opened || reply.error?.private) this.drafts.set(draft);
    if (!isStale) this.#keep(reply);
    if (sheet.serial === serial) {
      if (reply.sheet) this.showSheet(reply.sheet);
      else if (reply.error && !reply.screen) this.#showError(reply.error.text);
      else if (reply.screen) sheet.close();
    }
    if (reply.screen && !isStale) this.#show(reply.screen, reply.said);
    else if (reply.error || this.#taps.length > 0) this.cancel();
    return reply;
  }

  /** @param {Block[]} said */
  async refresh(said = []) {
    const { kept, version } = this.shelf;
    const reply = kept.text ? await this.ask({ op: 'board' }) : {};
    if (version !== this.shelf.version) return;
    this.#keep(reply);
    this.#show(reply.screen, reply.error && !reply.screen ? [say(reply.error.text, 'warning')] : said);
  }

  /** Takes in what another tab has done. It is called before every write too, since a sleeping tab may miss the news. */
  follow() {
    const { kept, version } = this.shelf;
    if (!this.shelf.load()) return;
    const isAnother = this.shelf.kept.id !== kept.id;
    // An open sheet would act on the new game's seats under the old game's names.
    if (isAnother) this.sheet.close();
    const news = isAnother
      ? 'Another tab opened a different game. Yours is kept under Menu.'
      : 'The game was changed in another tab.';
    if (version !== this.shelf.version) this.refresh([say(news, 'warning')]);
    else if (kept.help !== this.shelf.kept.help) this.refresh();
  }

  /** @param {Sheet} sheet */
  showSheet({ title, blocks, private: isPrivate }) {
    this.sheet.show(title, drawBlocks(this, blocks), isPrivate);
    this.#sheetBasis = this.shelf.version;
  }

  /** @type {(title: string, ...children: HTMLElement[]) => void} for a sheet that no change of the game outdates */
  showOwnSheet(title, ...children) {
    this.sheet.show(title, children);
    this.#sheetBasis = '';
  }

  /** @param {string} text */
  #showError(text) {
    this.showOwnSheet('That did not work', el('p', {}, text));
  }

  /** @param {Reply} reply */
  #keep(reply) {
    const { shelf } = this;
    const { text = '', deck = shelf.kept.deck, memory, screen } = reply;
    if (reply.opened) {
      if (shelf.kept.text)
        reply.said = [say('Your last game is kept under Menu.', 'soft'), ...(reply.said ?? [])];
      shelf.take({ text, deck });
      if (reply.level) shelf.keep({ level: reply.level });
    }
    if (memory) shelf.keep({ text, deck, memory });
    const summary = screen?.players?.summary;
    if (screen && (screen.help !== shelf.kept.help || summary !== shelf.kept.summary))
      shelf.keep({ help: screen.help, summary });
  }

  /** @type {(screen?: Screen, said?: Block[]) => void} */
  #show(screen, said = []) {
    this.screen = screen;
    this.#taps = [];
    this.#draw(said);
  }

  /** @param {Block[]} said */
  #draw(said) {
    const [main, tools, focused] = [byId('page'), byId('tools'), document.activeElement];
    const hadFocus = main.contains(focused) || tools.contains(focused);
    const key = focused?.closest('.side, #tools') && focused.getAttribute('data-key');
    const { screen, shelf } = this;
    const asked = byId('next')?.textContent;
    /** @type {(label: string, onclick: () => void, disabled?: boolean) => HTMLElement} */
    const tool = (label, onclick, disabled) => button(label, onclick, { disabled, 'data-key': label });
    fill(
      tools,
      shelf.kept.text && [
        tool('Undo', () => this.tap({ label: 'Undo', send: { op: 'undo' } })),
        tool('Redo', () => this.tap({ label: 'Redo', send: { op: 'redo' } }), !screen?.can_redo),
        tool('Menu', () => showMenu(this)),
      ],
    );
    main.classList.toggle('playing', Boolean(screen));
    if (screen) fill(main, drawScreen(this, screen, this.#taps, said));
    else if (!shelf.kept.text) fill(main, welcome(this, said));
    else
      fill(
        main,
        el(
          'section',
          'panel',
          el('div', 'said', drawBlocks(this, said)),
          row(button('Try again', () => this.refresh())),
        ),
      );
    // On a phone the control that was tapped can be screens below the table.
    if (asked !== byId('next')?.textContent) showWhatIsAsked();
    const spoken = [...main.querySelectorAll('.said p, #next, .side .panel > p:last-child')];
    byId('said').textContent = spoken.map((node) => node.textContent).join(' ');
    if (hadFocus && !this.sheet.isOpen) {
      // Drawing replaces every control, so the keyboard's place is given back.
      const same = key && document.querySelector(`:enabled[data-key="${CSS.escape(key)}"]`);
      /** @type {HTMLElement | null} */ (same || byId('next'))?.focus({ preventScroll: true });
    }
  }
}
