// The editor for one's own deck.

import { button, buttons, closeSheet, el, fill, form, table } from './dom.js';
import { draft, forget, setDraft } from './drafts.js';
import { consult, explanation } from './reasons.js';
import { ask, become, keep, kept, now, refresh } from './store.js';

const NAMES = { flower: 'Flower', guardians: 'Guardians' };

export function useDeck({ game, deck }) {
  const inPlay = kept.text && (now.board?.game ?? game) === game;
  if (inPlay) become({ deck });
  keep({ decks: { ...kept.decks, [game]: deck } });
  closeSheet();
  const notice = deck
    ? `Your ${NAMES[game]} deck is saved, for ${inPlay ? 'this game and new ones' : 'new games'}.`
    : `The built-in ${NAMES[game]} deck is in use.`;
  return refresh(null, { notices: [notice] });
}

function editDeck(game) {
  const deck = now.board?.game === game ? kept.deck : kept.decks[game] ?? '';
  const key = `deck/${game}`;
  consult('Your own deck', 'deck', { game, deck }, ({ rows: inUse, stand_in: standIn }) => {
    const [header, ...rows] = draft(key) ?? inUse;
    const typed = () => [header, ...inputs.map((row) => row.map((input) => input.value))];
    const oninput = () => setDraft(key, typed());
    const inputs = rows.map((row, n) => row.map((value, at) => el('input', { value, oninput, autocapitalize: 'off', 'aria-label': `Card ${n + 1}, ${header[at]}` })));
    const problem = el('div', { role: 'alert' });
    const submit = async () => {
      const reply = await ask('deck', { rows: typed() });
      if (reply.error) return fill(problem, explanation(reply.error)).scrollIntoView({ block: 'nearest' });
      forget(key);
      return useDeck(reply);
    };
    const discard = () => {
      forget(key);
      editDeck(game);
    };
    const builtIn = () => {
      // The cards stay in the editor, so that one stray tap does not cost them.
      if (deck) oninput();
      useDeck({ game, deck: '' });
    };
    const advice = game === 'flower' ? 'The “asks” column is a stand-in.' : 'These cards are a stand-in.';
    return [
      draft(key)
        ? [el('p.note', 'These are your edits, kept from before. They are not in use.'), buttons(button('Discard my edits', discard))]
        : standIn && el('p.note', `${advice} Change them to match your box.`),
      form('Use this deck', submit, table('Deck', ['#', ...header], inputs.map((row, n) => [`${n + 1}`, ...row])), problem),
      buttons(button('Back to the built-in deck', builtIn)),
    ];
  });
}

export const deckButtons = () => buttons(Object.entries(NAMES).map(([game, name]) => button(`My ${name} deck`, () => editDeck(game))));
