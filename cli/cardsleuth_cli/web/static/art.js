// Our own card art: a flower, a skyline, and a sign for each guardian.

/** @import { Card } from './protocol.js' */

const SIGNS = [
  'M16 27 3 8l9 3 4-7 4 7 9-3z',
  'M16 2l4 13 8 3-7 12H11L4 18l8-3z',
  'M2 22c4-14 10-14 14-6s8 4 14-8c0 16-8 22-15 16S6 20 2 22z',
  'M4 28c0-10 16-6 16-13 0-3-5-3-8-1l2-10c10-1 15 5 14 11-2 10-14 6-16 13z',
];
/** @type {Record<string, string>} deeper than the browser's own, to stand out on a card */
const TINTS = { red: '#b3362b', blue: '#2a5db0', green: '#2c7a3f', gold: '#c79a12' };

/**
 * A colour that the name does not tell is grey, never another colour.
 * @param {string} name
 */
export function tintOf(name) {
  const words = name.split(/[ -]+/);
  const known = [words.join(''), ...words.reverse()].find(
    (word) => /^[a-z]+$/.test(word) && CSS.supports('color', word),
  );
  return known ? (TINTS[known] ?? known) : '#777';
}

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: SVGElement[]) => SVGElement} */
function shape(tag, attributes, ...children) {
  const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, `${value}`);
  node.append(...children);
  return node;
}

/** @param {SVGElement[]} shapes */
const picture = (...shapes) => shape('svg', { viewBox: '0 0 32 32', 'aria-hidden': 'true' }, ...shapes);

/** @param {Card} card */
export function artOf({ face, sign = -1, colour = '' }) {
  if (face === 'flower' || face === 'secret') {
    const petals = [0, 72, 144, 216, 288].map((angle) =>
      shape('circle', { cx: 16, cy: 8, r: 5.5, transform: `rotate(${angle} 16 16)` }),
    );
    return picture(...petals, shape('circle', { cx: 16, cy: 16, r: 4, class: 'eye' }));
  }
  if (face === 'city') return picture(shape('path', { d: 'M3 28V16h6V8h6v12h3V4h6v10h5v14z' }));
  if (face !== 'guardian') return null;
  const drawn = picture(shape('path', { d: SIGNS[sign] ?? '' }));
  drawn.style.setProperty('--tint', tintOf(colour));
  return drawn;
}
