// Draws a screen: the cards, the prompt, and the panels beside them.

/** @import { Card, Prompt, Screen } from './protocol.js' */
/** @import { Page } from './page.js' */
import { artOf } from './art.js';
import { drawBlocks } from './blocks.js';
import { button, el, row } from './dom.js';
import { tallyInWords } from './puzzles.js';

const MARGIN = 6;

/** @type {(page: Page, screen: Screen) => HTMLElement[]} */
export function drawScreen(page, screen) {
  const { taps, said } = page;
  const { tally } = page.shelf.kept;
  const prompt = screen.prompts[taps.at(-1)?.next ?? 'start'];
  const title = prompt.title.map((part) => (typeof part === 'number' ? taps[part].said : part)).join('');
  const chosen = [prompt.asked, ...taps.map((tap) => tap.said)];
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
    prompt.tall && said.length === 0 ? 'panel turn tall' : 'panel turn',
    el('div', 'said', drawBlocks(page, said)),
    el('h2', { id: 'next', tabindex: -1 }, title),
    screen.players?.puzzle === 'solved' && tally && el('p', {}, tallyInWords(tally)),
    drawBlocks(page, prompt.blocks),
    taps.length > 0 && row(button('Cancel', () => page.cancel())),
  );
  const side = drawBlocks(page, screen.side);
  return [
    el('div', 'column', screen.title && el('h2', {}, screen.title), cards, turn),
    el('div', 'column side', side),
  ];
}

/** @type {(page: Page, card: Card, prompt: Prompt, isChosen: boolean) => HTMLElement} */
function drawCard(page, card, prompt, isChosen) {
  const tap = prompt.taps?.[card.place];
  const face = [`${card.place} `, artOf(card), el(card.face === 'number' ? 'b' : 'small', {}, card.text)];
  const drawn = button(face, () => tap && page.tap(tap), {
    class: `card ${card.face}${tap && prompt.offered ? ' offered' : ''}`,
    disabled: !tap,
    'aria-label': card.name,
    'aria-pressed': `${isChosen}`,
  });
  const captions = card.captions?.map(({ text, detail, marked }) =>
    el('li', marked ? 'mark' : '', text, detail && el('small', 'meaning', detail)),
  );
  return el('div', 'place', drawn, el('ul', {}, captions));
}

/** Brings the prompt into view, and the cards that it is about, which it may lie over. */
export function showWhatIsAsked() {
  const turn = document.querySelector('.turn');
  const cards = [...document.querySelectorAll('.card.offered, .card[aria-pressed="true"]')];
  turn?.scrollIntoView({ block: 'nearest' });
  if (!turn || cards.length === 0) return;
  const offered = cards.filter((card) => card.matches('.offered'));
  const boxes = (offered.length > 0 ? offered : cards).map((card) => card.getBoundingClientRect());
  const [top, bottom] = [
    Math.min(...boxes.map((box) => box.top)),
    Math.max(...boxes.map((box) => box.bottom)),
  ];
  const covered = bottom + MARGIN - turn.getBoundingClientRect().top;
  if (top < MARGIN || covered > 0) scrollBy(0, Math.min(top - MARGIN, Math.max(covered, 0)));
}
