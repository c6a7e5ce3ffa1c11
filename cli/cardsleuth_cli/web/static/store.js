// The game's text, kept across reloads, and every request that changes it.

import { call } from './backend.js';

const KEY = 'cardsleuth';
const UNDO_DEPTH = 40;

function saved() {
  try {
    return JSON.parse(localStorage.getItem(KEY)) ?? {};
  } catch {
    return {};
  }
}

export const kept = { text: '', deck: '', decks: {}, help: 'referee', past: [], future: [], skipped: [], ...saved() };
/** What lasts only until the next change: the board, the taps so far, the turn looked back at. */
export const now = { board: null, trouble: null, picked: {}, turn: null, unsaved: false };
export const hooks = { draw() {}, refuse() {} };

export function keep() {
  try {
    localStorage.setItem(KEY, JSON.stringify(kept));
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

export async function refresh(reply) {
  if (kept.text && !reply?.board) reply = await ask('board');
  now.board = reply?.board ?? null;
  now.trouble = reply?.error ? { ...reply.error, history: (await ask('lines')).history ?? [] } : null;
  pick({});
}

/** Makes this text the game, in a way that Undo can take back. */
export function become(text, deck = kept.deck) {
  if (text !== kept.text || deck !== kept.deck) {
    if (kept.text) kept.past = [...kept.past, [kept.text, kept.deck]].slice(-UNDO_DEPTH);
    Object.assign(kept, { text, deck, future: [] });
  }
  now.turn = null;
  keep();
}

let changing = false;

/** `retype` lets the player correct what they typed, if it is refused. */
export async function change(op, fields, retype) {
  // A second tap before the answer would be made on the old text.
  if (changing) return false;
  changing = true;
  try {
    const reply = await ask(op, { turn: null, ...fields });
    if (reply.error) {
      pick({});
      // The repairs now on offer assume those already taken.
      hooks.refuse(reply.error, (repair) => change(op, { ...fields, repair: [fields.repair ?? [], repair].flat() }, retype), retype);
      return false;
    }
    become(reply.text);
    await refresh(reply);
    return true;
  } finally {
    changing = false;
  }
}

export const add = (statement) => change('add', { statement });

export function start(text, deck) {
  kept.skipped = [];
  become(text, deck);
  return refresh();
}

async function travel(to, state) {
  if (state[0] !== kept.text || state[1] !== kept.deck) to.push([kept.text, kept.deck]);
  [kept.text, kept.deck] = state;
  now.turn = null;
  keep();
  await refresh();
}

export async function undo() {
  const state = kept.past.pop() ?? [(await ask('undo', { turn: null })).text ?? kept.text, kept.deck];
  await travel(kept.future, state);
}

export const redo = () => kept.future.length && travel(kept.past, kept.future.pop());
