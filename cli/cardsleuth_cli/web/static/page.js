// The page: it sends what a control carries, keeps what comes back, and has it drawn.

/** @import { Block, Button, Reply, Screen, Send, Sheet } from './protocol.js' */
/** @import { KeptTap } from './formats.js' */
import { call } from './backend.js';
import { Drafts, drawBlocks, say } from './blocks.js';
import { editDeck } from './decks.js';
import { button, el, guardAgainstDoubleTaps, row, SheetView } from './dom.js';
import { hasOld, newId, upgrade } from './formats.js';
import { Clock, tallyInWords, tallyUp } from './games.js';
import { openLink, share, showNewGame } from './menu.js';
import { Shelf } from './shelf.js';
import { drawPage, stayAwake } from './table.js';
import { WORKSHOP_TAPS } from './workshop.js';

const FAILED = 'That did not work';
const OVERTAKEN = 'The game has changed meanwhile, so this was not noted. Look at the table, and try again.';
const DROPPED = say('What you tapped after that was not noted. Tap it again.', 'warning');
const TOO_SOON = say('A tap came before the last one was noted, and did not count. Tap it again.', 'warning');
const STARTING = say('Kept. It is noted as soon as the solver has started.', 'soft');
const STILL_KEPT = say('What you tapped is kept, and is noted once the solver answers.', 'warning');
const UNSAVED = say(
  'This was not saved: the browser’s storage is full or switched off. Under My games, save them all before you leave, and delete some.',
  'warning',
);

/** @type {Record<string, (page: Page, send: Send) => void>} by op, the taps that the page answers itself */
const OWN_TAPS = {
  edit_deck: (page, { game = '' }) => editDeck(page, game),
  new_game_form: showNewGame,
  share: (page) => share(page),
  share_result(page) {
    const { summary, tally } = page.shelf.kept;
    share(page, `cardsleuth, ${summary} ${tally ? tallyInWords(tally) : ''}`);
  },
  ...WORKSHOP_TAPS,
};

/** @param {Screen} [screen] */
const promptsOf = (screen) => JSON.stringify(screen?.prompts);

export class Page {
  shelf = new Shelf();
  drafts = new Drafts();
  sheet = new SheetView();
  clock = new Clock(this);
  /** @type {Set<string>} */
  unfolded = new Set();
  /** @type {Screen | undefined} */
  screen;
  /** @type {Button[]} those made so far towards a statement */
  taps = [];
  /** @type {Block[]} */
  said = [];
  /** @type {(Omit<KeptTap, 'id'> & {id?: string})[]} the first is on its way; those with an `id` are stored */
  #queue = [];
  #sheetBasis = '';
  /** Toggles change no prompt, so other taps can wait behind them. */
  #onlyToggles = false;
  #wasTooSoon = false;
  #busy = 0;
  #pause = 0;
  #hasAnswered = false;
  /** @type {Promise<Reply> | undefined} */
  #upgrading;

  /** Draws the saved table at once, and then what the solver makes of it. */
  async start() {
    this.shelf.load();
    this.screen = this.shelf.screen;
    try {
      if (this.screen) this.#draw(this.shelf.kept.pending?.length ? [STARTING] : []);
    } catch {
      // An older version of the page saved it.
      this.screen = undefined;
    }
    if (this.shelf.kept.text || !location.hash) await this.refresh();
  }

  /**
   * A draft belongs to its game, and must show in no other.
   * @param {string} form
   */
  draftKey(form) {
    return `${this.shelf.kept.id}/${form}`;
  }

  /**
   * Nothing else is asked until what an earlier release stored is in today's form.
   * @returns {Promise<Reply>}
   */
  async upgrade() {
    if (!hasOld(this.shelf)) return {};
    this.#upgrading ??= upgrade(this.shelf, (send) => this.#call(send)).finally(() => {
      this.#upgrading = undefined;
    });
    return this.#upgrading;
  }

  /** @type {(send: Send) => Promise<Reply>} */
  async ask(send) {
    const { error } = hasOld(this.shelf) ? await this.upgrade() : {};
    return error ? { error } : this.#call(send);
  }

  /** @type {(send: Send) => Promise<Reply>} */
  async #call(send) {
    const { text, memory, help, decks } = this.shelf.kept;
    const { tried } = this.shelf;
    this.#addWork(1);
    try {
      const address = location.origin + location.pathname;
      const seed = 1 + Math.floor(Math.random() * 999_999_999);
      const reply = await call({ text, memory, help, decks, tried, address, seed, ...send });
      this.#hasAnswered = true;
      return reply;
    } catch (failure) {
      return { error: { text: /** @type {Error} */ (failure).message, unreached: true } };
    } finally {
      this.#addWork(-1);
    }
  }

  /** @param {Button} tap */
  tap(tap) {
    this.#resume();
    // A tap before the answer is made on the old table, which only some can afford.
    const repeats = this.screen?.repeats && !this.#hasAnswered && !this.sheet.isOpen;
    if (this.#queue.length > 0 && !(tap.toggles || this.#onlyToggles || repeats)) {
      this.#wasTooSoon = true;
    } else if (tap.next) {
      // A second tap unselects.
      const made = this.taps.findIndex(({ word, next }) => word === tap.word && next === tap.next);
      if (made < 0) this.taps.push(tap);
      else this.taps.splice(made, 1);
      this.sheet.close();
      this.#draw([]);
    } else if (tap.send && tap.send.op in OWN_TAPS) {
      OWN_TAPS[tap.send.op](this, tap.send);
    } else if (tap.send) {
      const statement = [...this.taps, tap].map(({ word }) => word).join(' ');
      const send = tap.word === undefined ? tap.send : { ...tap.send, statement };
      this.#onlyToggles = Boolean(tap.toggles) && (this.#onlyToggles || this.#queue.length === 0);
      if (tap.waiting && this.#queue.length === 0) this.send(send, tap.waiting);
      else this.#enqueue({ send, waiting: tap.waiting });
    }
  }

  /** In the middle of a statement, it takes back one tap. */
  undo() {
    if (this.taps.pop()) this.#draw([]);
    else this.tap({ label: 'Undo', send: { op: 'undo' } });
  }

  /** @param {Block[]} said */
  cancel(said = []) {
    this.taps = [];
    this.#draw(said);
  }

  /** @param {Omit<KeptTap, 'id'>} tap */
  #enqueue(tap) {
    if (this.#hasAnswered || !this.screen) return this.#work(tap);
    const { version } = this.shelf;
    this.follow();
    if (version !== this.shelf.version) return;
    const kept = { ...tap, id: newId() };
    this.shelf.keep({ pending: [...(this.shelf.kept.pending ?? []), kept] });
    if (this.screen.repeats) this.taps = [];
    this.#draw([STARTING]);
    return this.#work(kept);
  }

  /** Sends the taps that were kept before a reload, or while no solver answered. */
  #resume() {
    const { pending = [] } = this.shelf.kept;
    if (this.#queue.length === 0 && pending.length > 0) this.#work(...pending);
  }

  /** @param {(Omit<KeptTap, 'id'> & {id?: string})[]} taps */
  async #work(...taps) {
    if (this.#queue.push(...taps) > taps.length) return;
    this.#addWork(1);
    for (; this.#queue.length > 0; this.#queue.shift()) {
      const [{ send, waiting, id }] = this.#queue;
      const { error } = await this.send(send, waiting, id);
      if (!error) continue;
      const hasMore = this.#queue.splice(1).length > 0;
      if (id && error.unreached) this.#draw([STILL_KEPT]);
      else {
        if (id) this.shelf.keep({ pending: undefined });
        if (hasMore) this.#draw([DROPPED]);
      }
    }
    if (this.#wasTooSoon) this.#draw([...this.said, TOO_SOON]);
    this.#onlyToggles = this.#wasTooSoon = false;
    this.#addWork(-1);
  }

  /**
   * With `waiting`, a sheet of that title opens at once. `keptTap` is the id of a stored tap.
   * @type {(send: Send, waiting?: string, keptTap?: string) => Promise<Reply>}
   */
  async send(send, waiting, keptTap) {
    const { shelf, sheet } = this;
    const basis = (sheet.isOpen && this.#sheetBasis) || shelf.version;
    if (waiting)
      this.showSheet({ title: waiting, blocks: [say('Working it out…')], private: sheet.isPrivate });
    const [serial, draft, lastTap] = [sheet.serial, this.draftKey(send.form ?? ''), this.taps.at(-1)];
    const reply = await this.ask(send);
    this.clock.tick();
    this.follow();
    // Another tab has noted it, or it waits with a game that is no longer in hand.
    if (keptTap && !shelf.kept.pending?.some(({ id }) => id === keptTap)) return {};
    const isStale = basis !== shelf.version && !reply.opened;
    if (isStale && (reply.memory || reply.error)) {
      this.tell(FAILED, OVERTAKEN);
      return { error: { text: OVERTAKEN } };
    }
    if (reply.memory || reply.opened || reply.error?.private) this.drafts.set(draft);
    if (!isStale) this.#keep(reply, reply.error ? undefined : keptTap);
    if (sheet.serial === serial) {
      if (reply.sheet) this.showSheet(reply.sheet);
      else if (reply.error && !reply.screen) this.tell(FAILED, reply.error.text);
      else if (reply.screen) sheet.close();
    }
    const hasGoneOn = !reply.opened && (this.#onlyToggles || lastTap !== this.taps.at(-1));
    if (reply.screen && !isStale) this.#show(reply.screen, reply.said, hasGoneOn);
    else if (reply.error || (this.taps.length > 0 && !hasGoneOn)) this.cancel(reply.said);
    if (reply.opened) scrollTo(0, 0);
    return reply;
  }

  /** @param {Block[]} said */
  async refresh(said = []) {
    if (hasOld(this.shelf)) await this.upgrade();
    this.#resume();
    const { kept, version, screen: saved } = this.shelf;
    const reply = kept.text ? await this.ask({ op: 'board' }) : {};
    if (version !== this.shelf.version) return;
    this.#keep(reply);
    if (reply.error && !reply.screen) this.#show(saved, [say(reply.error.text, 'warning')]);
    else this.#show(reply.screen, said, promptsOf(reply.screen) === promptsOf(this.screen));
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

  /** @type {(title: string, text?: string) => void} */
  tell(title, text) {
    this.showOwnSheet(title, el('p', {}, text));
  }

  /** @type {(what: string, warning: string, keep: () => void, remove: () => void) => void} */
  offerToDelete(what, warning, keep, remove) {
    const choices = row(button('Keep it', keep, { class: 'main' }), button('Delete it', remove));
    this.showOwnSheet(`Delete ${what}?`, el('p', {}, warning), choices);
  }

  /** @param {number} change */
  #addWork(change) {
    this.#busy += change;
    document.body.setAttribute('aria-busy', `${this.#busy > 0}`);
  }

  /** @type {(reply: Reply, keptTap?: string) => void} */
  #keep(reply, keptTap) {
    const { shelf } = this;
    const { text = '', memory, screen, name, keeps_deck: deck } = reply;
    if (reply.opened) {
      const last = shelf.kept;
      shelf.add({ text, name }, reply.is_new);
      if (last.text && last.id !== shelf.kept.id)
        reply.said = [say('Your last game is kept under Menu.', 'soft'), ...(reply.said ?? [])];
      if (reply.level) shelf.keep({ level: reply.level });
      for (const brought of reply.brings_decks ?? []) shelf.listDeck(brought);
      for (const [game, chosen] of Object.entries(reply.decks ?? {})) shelf.useDeck(game, chosen);
    }
    // In one write, so that a kept tap is noted exactly once.
    const pending = shelf.kept.pending?.filter(({ id }) => id !== keptTap);
    if (memory || keptTap)
      shelf.keep({ ...(memory && { text, memory }), pending: pending?.length ? pending : undefined });
    if (deck) {
      shelf.listDeck({ ...deck, ...shelf.deckInUse(deck.game), text: deck.text });
      shelf.useDeck(deck.game, deck.text);
    }
    const summary = screen?.players?.summary ?? shelf.kept.summary;
    if (screen && (screen.help !== shelf.kept.help || summary !== shelf.kept.summary))
      shelf.keep({ help: screen.help, summary });
    tallyUp(shelf, reply);
    if (screen?.players) shelf.screen = screen;
  }

  /** @type {(screen?: Screen, said?: Block[], keepsTaps?: boolean) => void} */
  #show(screen, said = [], keepsTaps = false) {
    const isSameAsked = screen?.prompts[this.taps.at(-1)?.next ?? 'start'];
    if (!(keepsTaps && isSameAsked)) this.taps = [];
    this.screen = screen;
    this.clock.tick();
    this.#draw(said);
    this.#goOn();
  }

  /** The bots wait while the player looks at anything else. */
  #goOn() {
    clearTimeout(this.#pause);
    const then = this.screen?.then;
    if (!then) return;
    this.#pause = setTimeout(() => {
      if (this.sheet.isOpen || document.hidden || this.#busy > 0) this.#goOn();
      else this.send(then.send);
    }, then.pause);
  }

  /** @param {Block[]} said */
  #draw(said) {
    this.said = this.shelf.unsaved ? [UNSAVED, ...said.filter((block) => block !== STARTING)] : said;
    drawPage(this);
  }
}

const page = new Page();
guardAgainstDoubleTaps();
addEventListener('hashchange', () => openLink(page));
for (const event of ['storage', 'pageshow', 'visibilitychange']) {
  addEventListener(event, () => page.follow());
}
addEventListener('visibilitychange', () => stayAwake(page));
await Promise.all([page.start(), openLink(page)]);
