// What was typed or picked but is not yet in the game. It outlives a redraw, a closed sheet and a reload.

const KEY = 'cardsleuth-drafts';

export class Drafts {
  /** @type {Record<string, Record<string, string>>} by form, then by field */
  #forms = {};

  constructor() {
    try {
      this.#forms = JSON.parse(sessionStorage.getItem(KEY) ?? '{}');
    } catch {
      // Then there are none.
    }
  }

  /** @type {(form: string) => Record<string, string> | undefined} */
  of(form) {
    return this.#forms[form];
  }

  /** @type {(form: string, values?: Record<string, string>) => void} with no values, it forgets them */
  set(form, values) {
    if (values) this.#forms[form] = values;
    else delete this.#forms[form];
    try {
      sessionStorage.setItem(KEY, JSON.stringify(this.#forms));
    } catch {
      // They still last until a reload.
    }
  }
}
