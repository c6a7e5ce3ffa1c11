// Draws the whole page: the tools, the notices, the cards, the prompt and the panels beside them.

/** @import { Card, Prompt, Screen, Suit } from './protocol.js' */
/** @import { Page } from './page.js' */
import { drawBlocks, picture, shape, suited, tintOf } from './blocks.js';
import { chooseDeck, deckFileField } from './decks.js';
import { button, byId, download, el, fill, row } from './dom.js';
import { tallyInWords } from './games.js';
import { showMenu, welcome } from './menu.js';

const MARGIN = 6;

/** @param {Page} page */
function drawTools(page) {
  /** @type {(label: string, onclick: () => void, disabled?: boolean) => HTMLElement} */
  const tool = (label, onclick, disabled) => button(label, onclick, { disabled, 'data-key': label });
  return [
    tool('Undo', () => page.undo()),
    tool('Redo', () => page.tap({ label: 'Redo', send: { op: 'redo' } }), !page.screen?.can_redo),
    tool('Menu', () => showMenu(page)),
  ];
}

/** @param {Page} page */
function drawMain(page) {
  if (page.screen) return drawScreen(page, page.screen);
  if (!page.shelf.kept.text) return welcome(page);
  const again = row(button('Try again', () => page.refresh()));
  return el('section', 'panel', el('div', 'said', drawBlocks(page, page.said)), again);
}

/** @type {WakeLockSentinel | undefined} */
let wakeLock;

/**
 * While a game is on. A browser that has no wake lock, or refuses one, sleeps as usual.
 * @param {Page} page
 */
export async function stayAwake(page) {
  const isWanted = Boolean(page.screen?.is_on) && !document.hidden;
  if (isWanted === (wakeLock?.released === false)) return;
  const asked = isWanted ? await navigator.wakeLock?.request('screen').catch(() => undefined) : undefined;
  wakeLock?.release();
  wakeLock = asked;
}

/** @param {Page} page */
export function drawPage(page) {
  stayAwake(page);
  const [main, tools, focused] = [byId('page'), byId('tools'), document.activeElement];
  const hadFocus = main.contains(focused) || tools.contains(focused);
  const key = focused?.closest('.side, #tools') && focused.getAttribute('data-key');
  const wasTyping = focused?.matches('.turn input');
  const asked = byId('next')?.textContent;
  fill(tools, page.shelf.kept.text && drawTools(page));
  main.classList.toggle('playing', Boolean(page.screen));
  fill(main, drawNotices(page), drawMain(page));
  // On a phone the control that was tapped can be screens below the table.
  if (asked !== byId('next')?.textContent) showWhatIsAsked();
  if (!page.screen) main.querySelector('.said p')?.scrollIntoView({ block: 'nearest' });
  const spoken = [...main.querySelectorAll('.said p, #next')];
  byId('said').textContent = spoken.map((node) => node.textContent).join(' ');
  if (hadFocus && !page.sheet.isOpen) {
    // Drawing replaces every control, so the keyboard's place is given back.
    const box = wasTyping && main.querySelector('.turn input');
    const same = box || (key && document.querySelector(`:enabled[data-key="${CSS.escape(key)}"]`));
    /** @type {HTMLElement | null} */ (same || byId('next'))?.focus({ preventScroll: true });
  }
}

// What stands above the table until it is seen to: damaged storage, and a missing deck.

/** @type {(text: string, ...controls: HTMLElement[]) => HTMLElement} */
const notice = (text, ...controls) => el('section', 'panel notice', el('p', 'warning', text), controls);

/** @param {Page} page */
function damage(page) {
  function remove() {
    page.follow();
    page.shelf.deleteDamaged();
    page.sheet.close();
    page.refresh();
  }
  const offerToDelete = () =>
    page.offerToDelete('the damaged data', 'It cannot be brought back.', () => page.sheet.close(), remove);
  return notice(
    'Some of what this browser kept is damaged, and has been set aside. Your records may still be read in it.',
    row(
      button('Save the damaged data', () => download('cardsleuth-damaged.txt', page.shelf.damaged)),
      button('Delete the damaged data', offerToDelete),
    ),
  );
}

/** @param {Page} page */
function missingDeck(page) {
  const { game = '', missing } = page.screen?.deck ?? {};
  const choose = button('Choose a deck', () => chooseDeck(page, game));
  return missing && notice(`Which deck is ${missing}?`, deckFileField(page), row(choose));
}

/** @param {Page} page */
const drawNotices = (page) => [Boolean(page.shelf.damaged) && damage(page), missingDeck(page)];

/** @type {(page: Page, screen: Screen) => HTMLElement[]} */
function drawScreen(page, screen) {
  const { taps, said } = page;
  const { tally } = page.shelf.kept;
  const prompt = screen.prompts[taps.at(-1)?.next ?? 'start'];
  const title = prompt.title.map((part) => (typeof part === 'number' ? taps[part].said : part)).join('');
  const chosen = [prompt.asked, ...taps.flatMap(({ said, word }) => [said, word])];
  /** @param {Card} card */
  const isWanted = ({ place }) => chosen.includes(place) || (prompt.offered && prompt.taps?.[place]);
  const shown = screen.piles.filter(({ aside, cards }) => !aside || cards.some(isWanted));
  const piles = shown.map(({ title: name, due, cards }) =>
    el(
      'div',
      {},
      el('h3', due ? 'due' : '', due && '▸ ', name),
      el(
        'div',
        'pile',
        cards.map((card) => drawCard(page, card, prompt, chosen.includes(card.place))),
      ),
    ),
  );
  const cards =
    piles.length > 0 &&
    el(
      'section',
      { class: 'panel table', 'aria-label': 'The table' },
      el('div', `piles ${screen.players?.game}`, piles),
      drawBlocks(page, screen.under),
    );
  const turn = el(
    'section',
    prompt.tall ? 'panel turn tall' : 'panel turn',
    el('div', 'said', drawBlocks(page, [...(said.length > 0 ? [] : (screen.story ?? [])), ...said])),
    el(
      'div',
      prompt.ends ? 'asked ends' : 'asked',
      el('h2', { id: 'next', tabindex: -1 }, title),
      taps.length > 0 && button('Cancel', () => page.cancel()),
    ),
    screen.players?.puzzle === 'solved' && tally && el('p', {}, tallyInWords(tally)),
    drawBlocks(page, prompt.blocks),
  );
  const side = drawBlocks(page, screen.side);
  return [
    el('div', 'column', screen.title && el('h2', 'title', screen.title), cards, turn),
    el('div', 'column side', side),
  ];
}

/** @type {(page: Page, card: Card, prompt: Prompt, isChosen: boolean) => HTMLElement} */
function drawCard(page, card, prompt, isChosen) {
  const isIdle = page.taps.length === 0 && !prompt.offered;
  const about = isIdle && card.about ? { label: card.place, send: card.about } : undefined;
  const tap = prompt.taps?.[card.place] ?? about;
  const drawn = button(faceOf(card, page.screen?.suits?.[card.text ?? '']), () => tap && page.tap(tap), {
    class: `card ${card.face}${tap && prompt.offered ? ' offered' : ''}`,
    disabled: !tap,
    'data-sign': card.sign,
    'data-place': card.place,
    'aria-label': card.candidates ? card.name.replace(',', `, ${card.candidates},`) : card.name,
    'aria-pressed': `${isChosen}`,
  });
  const captions = card.captions?.map(({ text, marked }) => el('li', marked ? 'mark' : '', text));
  return el('div', 'place', drawn, el('ul', {}, captions));
}

/** @type {(card: Card, suit?: Suit) => (Element | string | null)[]} */
export function faceOf(card, suit) {
  const { place, text = '', candidates } = card;
  const shown = ['number', 'own'].includes(card.face)
    ? suited(suit, text)
    : el('small', {}, candidates || text);
  // As sentences count it: "Ben's 2nd card".
  const [number = ''] = place.match(/\d+$/) ?? [];
  const corner = number && `${number}${{ 1: 'st', 2: 'nd', 3: 'rd' }[number] ?? 'th'}`;
  return [el('span', { class: 'corner', 'data-corner': corner }), artOf(card), shown];
}

/** Brings the prompt into view, and the table; or if it lies over that, the cards that it is about. */
function showWhatIsAsked() {
  const turn = document.querySelector('.turn');
  const cards = [...document.querySelectorAll('.card.offered, .card[aria-pressed="true"]')];
  turn?.scrollIntoView({ block: 'nearest' });
  if (!turn) return;
  if (getComputedStyle(turn).position === 'sticky') uncover([...document.querySelectorAll('.piles')], turn);
  const offered = cards.filter((card) => card.matches('.offered'));
  uncover(offered.length > 0 ? offered : cards, turn);
}

/** @type {(nodes: Element[], turn: Element) => void} scrolls them between the tools and the prompt */
function uncover(nodes, turn) {
  if (nodes.length === 0) return;
  const boxes = nodes.map((node) => node.getBoundingClientRect());
  const [top, bottom] = [
    Math.min(...boxes.map((box) => box.top)),
    Math.max(...boxes.map((box) => box.bottom)),
  ];
  const covered = bottom + MARGIN - turn.getBoundingClientRect().top;
  const room = top - MARGIN - byId('tools').getBoundingClientRect().bottom;
  if (room < 0 || covered > 0) scrollBy(0, Math.min(room, Math.max(covered, 0)));
}

// Our own card art: a flower, a skyline for each city, and a sign for each guardian.

const SIGNS = [
  'M16 27 3 8l9 3 4-7 4 7 9-3z',
  'M16 2l4 13 8 3-7 12H11L4 18l8-3z',
  'M2 22c4-14 10-14 14-6s8 4 14-8c0 16-8 22-15 16S6 20 2 22z',
  'M4 28c0-10 16-6 16-13 0-3-5-3-8-1l2-10c10-1 15 5 14 11-2 10-14 6-16 13z',
];

const SKYLINES = [
  'M3 28V16h6V8h6v12h3V4h6v10h5v14z',
  'M6 28l8-14 2-12 2 12 8 14h-6c0-6-8-6-8 0z',
  'M3 28V18h3c0-7 5-10 9-11V2h2v5c4 1 9 4 9 11h3v10z',
  'M1 8h30l-3 4h-1v16h-5V12h-3v16h-6V12h-3v16H5V12H4z',
];

/** @param {Card} card */
function artOf({ face, sign = -1, colour = '' }) {
  if (face === 'flower' || face === 'secret') {
    const petals = [0, 72, 144, 216, 288].map((angle) =>
      shape('circle', { cx: 16, cy: 8, r: 5.5, transform: `rotate(${angle} 16 16)` }),
    );
    return picture(...petals, shape('circle', { cx: 16, cy: 16, r: 4, class: 'eye' }));
  }
  if (face === 'city')
    return sign < 0 ? null : picture(shape('path', { d: SKYLINES[sign % SKYLINES.length] }));
  if (face !== 'guardian') return null;
  const drawn = picture(shape('path', { d: SIGNS[sign] ?? '' }));
  drawn.style.setProperty('--tint', tintOf(colour));
  return drawn;
}
