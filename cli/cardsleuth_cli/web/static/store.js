// The game's text, kept across reloads, and every request that changes it.

import { call } from './backend.js';
import { closeSheet } from './dom.js';

const KEY = 'cardsleuth';
const UNDO_DEPTH = 40;
/** What Undo takes back: the record, its deck, the cards not noted, whether a puzzle is played on, and which game it is. */
const NO_GAME = { text: '', deck: '', skipped: [], playingOn: false, id: '' };

export const kept = { ...NO_GAME, decks: {}, builtIn: {}, help: 'referee', level: 'regular', past: [], future: [] };
/** What lasts only until the next change: the board, the taps so far, the turn looked back at. */
export const now = { board: null, trouble: null, picked: {}, turn: null, unsaved: false };
export const hooks = { draw() {}, refuse() {} };

const state = () => Object.keys(NO_GAME).map((key) => kept[key]);
const fromState = (values) => Object.fromEntries(Object.entries(NO_GAME).map(([key, empty], n) => [key, values[n] ?? empty]));
/** Equal for as long as the game stays as it is. */
export const version = () => JSON.stringify(state());

/** The key of a draft that belongs to this game, and must show in no other. */
export const ofThisGame = (name) => `game/${kept.id}/${name}`;

export const gameInPlay = () => (now.board ?? now.trouble)?.game;

let stored = null;

/** Takes in what is stored, if another tab wrote it. */
function load() {
  try {
    const found = localStorage.getItem(KEY);
    if (!found || found === stored) return false;
    Object.assign(kept, JSON.parse(found));
    stored = found;
    return true;
  } catch {
    return false;
  }
}

/** Also called before every write, since a sleeping tab may miss the events. */
export function follow() {
  const [before, { id }] = [version(), kept];
  if (!load()) return;
  // An open sheet would act on the new game's seats under the old game's names.
  if (kept.id !== id) closeSheet();
  if (version() === before) refresh(null, now.picked);
  else {
    now.turn = null;
    const replaced = kept.id !== id && JSON.stringify(kept.past.at(-1)) === before;
    refresh(null, { notices: [replaced ? 'Another tab replaced your game; Undo brings it back.' : 'The game was changed in another tab.'] });
  }
}

load();
for (const event of ['storage', 'pageshow', 'visibilitychange']) addEventListener(event, follow);

export function keep(changes) {
  follow();
  const text = JSON.stringify(Object.assign(kept, changes));
  try {
    localStorage.setItem(KEY, text);
    stored = text;
    now.unsaved = false;
  } catch {
    now.unsaved = true;
  }
}

let waiting = 0;

export async function ask(op, fields = {}) {
  document.body.setAttribute('aria-busy', ++waiting > 0);
  try {
    return await call({ op, text: kept.text, deck: kept.deck, help: kept.help, turn: now.turn, ...fields });
  } catch (failure) {
    return { error: { text: failure.message } };
  } finally {
    document.body.setAttribute('aria-busy', --waiting > 0);
  }
}

export function pick(picked) {
  now.picked = picked;
  hooks.draw();
}

let latest = 0;

/** `picked.notices` are sentences to show beside the next step, until the next tap. */
export async function refresh(reply, picked = {}) {
  const mine = ++latest;
  if (kept.text && !reply?.board) reply = await ask('board');
  const { history = [], game } = reply?.error ? await ask('lines') : {};
  const trouble = reply?.error ? { ...reply.error, history, game } : null;
  if (mine !== latest) return;
  Object.assign(now, { board: reply?.board ?? null, trouble });
  pick(picked);
}

/** Changes the game in a way that Undo can take back. */
export function become(changes) {
  follow();
  const before = state();
  Object.assign(kept, changes);
  const undoable = version() !== JSON.stringify(before) && before[0];
  now.turn = null;
  keep(undoable ? { past: [...kept.past, before].slice(-UNDO_DEPTH), future: [] } : {});
}

export const warningsOf = (view) => (view?.warnings ?? []).map(({ line, text }) => `Line ${line}: ${text}`);

const OVERTAKEN = { text: 'The game has changed meanwhile, so this was not noted. Look at the table, and try again.' };
let changing = false;

/**
 * `retype` lets the player correct what they typed, if it is refused; `done` follows success, with or
 * without repairs; `drop` forgets what was typed, if it is private; `basis` is the version of the game
 * that the player was looking at.
 */
export async function change(op, fields, options = {}) {
  const { retype, done, drop, refuse = hooks.refuse, basis = version() } = options;
  // A second tap before the answer would be made on the old text.
  if (changing) return;
  changing = true;
  try {
    const reply = await ask(op, { turn: null, ...fields });
    follow();
    const error = version() === basis ? reply.error : OVERTAKEN;
    if (error) {
      const isPrivate = reply.error?.private;
      if (isPrivate) drop?.();
      pick({});
      // The repairs now on offer assume those already taken.
      const take = (repair) => change(op, { ...fields, repair: [fields.repair ?? [], repair].flat() }, { ...options, basis });
      refuse({ ...error, entered: fields.line }, take, !isPrivate && retype);
      return;
    }
    const known = warningsOf(now.board);
    become({ text: reply.text });
    done?.();
    await refresh(reply, { notices: warningsOf(reply.board).filter((warning) => !known.includes(warning)) });
  } finally {
    changing = false;
  }
}

export const add = (statement) => change('add', { statement });

/** With the least help, so that no game starts spoiled. */
export function start(text, deck, notices) {
  become({ ...NO_GAME, text, deck, id: crypto.getRandomValues(new Uint32Array(2)).join('-') });
  keep({ help: 'referee' });
  return refresh(null, { notices });
}

async function travel(from, to) {
  const basis = version();
  const values = kept[from].at(-1) ?? [(await ask('undo', { turn: null })).text ?? kept.text, ...state().slice(1)];
  follow();
  if (version() !== basis) return;
  const left = JSON.stringify(values) === basis ? [] : [state()];
  now.turn = null;
  keep({ ...fromState(values), [from]: kept[from].slice(0, -1), [to]: [...kept[to], ...left] });
  await refresh();
}

export const undo = () => travel('past', 'future');
export const redo = () => kept.future.length && travel('future', 'past');
