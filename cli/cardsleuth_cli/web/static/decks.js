// The editor for one's own deck.

import { button, buttons, closeSheet, el, fill, form, table } from './dom.js';
import { draft, forget, setDraft } from './drafts.js';
import { consult, explanation } from './reasons.js';
import { ask, become, follow, gameInPlay, keep, kept, refresh } from './store.js';

const NAMES = { flower: 'Flower', guardians: 'Guardians' };

/** The deck for a new game: the saved one, unless it is switched off. */
export const chosenDeck = (game) => (!kept.builtIn[game] && kept.decks[game]) || '';

/** No `deck` switches to the built-in one, and leaves the saved one saved. */
export function useDeck({ game, deck }) {
  const { id } = kept;
  follow();
  const inPlay = kept.id === id && gameInPlay() === game;
  if (inPlay) become({ deck });
  keep({ decks: { ...kept.decks, [game]: deck || kept.decks[game] }, builtIn: { ...kept.builtIn, [game]: !deck } });
  closeSheet();
  const notice = deck
    ? `Your ${NAMES[game]} deck is saved, for ${inPlay ? 'this game and new ones' : 'new games'}.`
    : `The built-in ${NAMES[game]} deck is in use.`;
  return refresh(null, { notices: [notice] });
}

function editDeck(game, shown) {
  const inUse = gameInPlay() === game ? kept.deck : chosenDeck(game);
  const deck = shown || kept.decks[game] || inUse;
  const key = `deck/${game}`;
  consult('Your own deck', 'deck', { game, deck }, ({ rows: cards, stand_in: standIn }) => {
    const [header, ...rows] = draft(key) ?? cards;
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
    const advice = game === 'flower' ? 'The “asks” column is a stand-in.' : 'These cards are a stand-in.';
    return [
      draft(key)
        ? [el('p.note', 'These are your edits, kept from before. They are not in use.'), buttons(button('Discard my edits', discard))]
        : [
          deck !== inUse && el('p.note', 'This is your saved deck. It is not in use.'),
          deck !== inUse && inUse && buttons(button('Show this game’s deck', () => editDeck(game, inUse))),
          shown && el('p.note', 'This is the game’s own deck. Use this deck saves it in place of yours.'),
          standIn && el('p.note', `${advice} Change them to match your box.`),
        ],
      form('Use this deck', submit, table('Deck', ['#', ...header], inputs.map((row, n) => [`${n + 1}`, ...row])), problem),
      buttons(button('Back to the built-in deck', () => useDeck({ game, deck: '' }))),
    ];
  });
}

export const deckButtons = () => buttons(Object.entries(NAMES).map(([game, name]) => button(`My ${name} deck`, () => editDeck(game))));
