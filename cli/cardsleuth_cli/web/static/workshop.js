// The workshop's way in, the way to a try and back, and its printing.

/** @import { Form, Send } from './protocol.js' */
/** @import { Game } from './formats.js' */
/** @import { Page } from './page.js' */
import { drawBlocks } from './blocks.js';
import { button, download, el, row } from './dom.js';
import { tallyUp } from './games.js';
import { choice, deckFields, nameFields, setupFields, TIERS } from './menu.js';

/** @param {Page} page */
export function workshopOffer(page) {
  const starts = { deal: 'A random deal', blank: 'A blank table', puzzle: 'A ready puzzle' };
  const goals = { '': 'As in the game', all: 'Every card', named: 'Cards that I name' };
  const tiers = Object.fromEntries(TIERS.map((tier) => [tier, tier]));
  /** @type {Form} */
  const form = {
    kind: 'form',
    key: 'workshop',
    submit: { label: 'Open the workshop', send: { op: 'new_draft' }, waiting: 'Setting the table' },
    fields: [
      choice('start', 'Start from', starts),
      choice('tier', 'Difficulty', tiers, { value: 'medium', when: ['start', ['puzzle']] }),
      ...setupFields(page),
      choice('goal', 'What solvers must find', goals),
      { name: 'about', label: 'Such as “a1 and b2”, or “Ben’s middle card”', when: ['goal', ['named']] },
      ...nameFields('players'),
      ...deckFields(page, 'The sample'),
      { name: 'name', label: 'Title' },
    ],
  };
  // A puzzle whose clues clash opens as a record that needs mending, which has no players.
  const hasPuzzle = page.screen && (page.screen.players?.puzzle ?? true);
  const inHand = button('Open the puzzle in hand, with its answer', () => openInHand(page));
  return [
    el('p', 'soft', 'Write clues, and see at once what they leave. Names and a title are optional.'),
    row(hasPuzzle ? inHand : null),
    ...drawBlocks(page, [form]),
  ];
}

/** @param {Page} page */
function openInHand(page) {
  page.follow();
  // It gives the answer away, as a hint may.
  tallyUp(page.shelf, { counts: 'hints', hint: 'workshop' });
  page.send({ op: 'open_draft' });
}

/** @type {(page: Page, draft: string) => Game[]} */
const triesOf = (page, draft) =>
  page.shelf.games.filter(({ memory }) => memory?.marks.includes(`trying ${draft}`));

/** @type {(name: string, svg: string, kind: string) => HTMLElement} */
function picture(name, svg, kind) {
  const src = URL.createObjectURL(new Blob([svg], { type: 'image/svg+xml' }));
  return el('img', { src, alt: name, class: kind });
}

/** @param {Page} page */
async function showPicture(page) {
  const asking = page.send({ op: 'picture' }, 'Print or save');
  const { serial } = page.sheet;
  const { files } = await asking;
  if (!files || serial !== page.sheet.serial) return;
  const [[name, svg]] = Object.entries(files);
  for (const old of document.querySelectorAll('.printout')) old.remove();
  // While the preview is open, this is all that the browser prints.
  document.body.append(picture('The puzzle', svg, 'printout'));
  async function saveBooklet() {
    const reply = await page.send({ op: 'booklet' });
    for (const [file, text] of Object.entries(reply.files ?? {})) download(file, text);
  }
  page.showOwnSheet(
    'Print or save',
    el(
      'div',
      'buttons even',
      button('Print', () => print(), { class: 'main' }),
      button('Save as SVG', () => download(name, svg)),
      button('Save a booklet', saveBooklet),
    ),
    el('p', 'soft', 'Only the booklet has the answer, after its rules, note sheet and hints.'),
    picture('The puzzle, as solvers get it', svg, 'preview'),
  );
}

/** @type {Record<string, (page: Page, send: Send) => void>} by op, the taps that the page answers itself */
export const WORKSHOP_TAPS = {
  open_draft: openInHand,
  picture: showPicture,
  async try_draft(page) {
    const { id } = page.shelf.kept;
    const older = triesOf(page, id);
    const { opened } = await page.send({ op: 'try_draft', name: id });
    for (const game of opened ? older : []) page.shelf.delete(game);
  },
  async back_to_draft(page, { name = '' }) {
    page.follow();
    const draft = page.shelf.games.find(({ id }) => id === name);
    if (!draft) return page.send({ op: 'open_draft' });
    page.shelf.take(draft);
    for (const game of triesOf(page, name)) page.shelf.delete(game);
    await page.refresh();
    scrollTo(0, 0);
  },
};
