// The workshop's way in, and its printing.

/** @import { Page } from './page.js' */

/** @type {(page: Page) => HTMLElement[]} */
export const workshopOffer = () => [];

/** @type {Record<string, (page: Page) => void>} by op, the taps that the page answers itself */
export const WORKSHOP_TAPS = {};
