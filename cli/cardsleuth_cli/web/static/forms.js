// Draws a form, keeps its draft, and sends its values.

/** @import { Field, Form } from './protocol.js' */
/** @import { Page } from './page.js' */
import { button, el, radios, row } from './dom.js';

/** @type {(page: Page, form: Form) => HTMLElement} */
export function drawForm(page, { key, fields, submit }) {
  const draftKey = page.draftKey(key);
  const draft = (key && page.drafts.of(draftKey)) || {};
  /** @param {Field} field */
  const idOf = (field) => `${field.name} ${fields.filter(({ name }) => name === field.name).indexOf(field)}`;
  /** @param {Field} field */
  function current(field) {
    const menu = field.most === undefined ? field.options : undefined;
    const drafted = draft[idOf(field)];
    // What was chosen may have left the menu since.
    const stands = drafted !== undefined && (menu?.some(([option]) => option === drafted) ?? true);
    return stands ? drafted : (field.value ?? menu?.[0][0] ?? '');
  }
  /** @type {(name: string) => string} */
  const named = (name) =>
    fields
      .filter((field) => field.name === name && isShown(field))
      .map(current)
      .join(' ');
  /** @type {(field: Field) => boolean} */
  const isShown = ({ when }) =>
    !when ||
    named(when[0])
      .split(' ')
      .some((value) => when[1].includes(value));

  const drawn = fields.map((field) =>
    drawField(field, current(field), async (value) => {
      draft[idOf(field)] = value;
      showThoseDue();
      if (key) page.drafts.set(draftKey, draft);
      // Private cards must not come back after a reload, even if they were never sent.
      if (field.guarded && (await page.ask({ op: 'looks_private', statement: value })).private)
        page.drafts.set(draftKey);
    }),
  );
  function showThoseDue() {
    for (const [n, field] of fields.entries()) drawn[n].hidden = !isShown(field);
  }
  showThoseDue();

  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    /** @type {Record<string, unknown>} */
    const given = submit.send ?? {};
    const values = fields.map(({ name }) => [name, `${given[name] ?? ''} ${named(name)}`.trim()]);
    page.tap({ ...submit, send: { ...given, form: key, ...Object.fromEntries(values) } });
  };
  return el(
    'form',
    { onsubmit },
    el('div', 'fields', drawn),
    row(el('button', { type: 'submit', class: 'main' }, submit.label)),
  );
}

/** @type {(field: Field, value: string, changed: (value: string) => void) => HTMLElement} */
function drawField(field, value, changed) {
  const { label, options, required } = field;
  if (field.most !== undefined) return drawPicks(field, value, changed);
  if (field.radios && options) return radios(label, options, value, changed);
  const control = options
    ? el(
        'select',
        { required },
        options.map(([option, text]) => el('option', { value: option, selected: option === value }, text)),
      )
    : el('input', { value, required, autocapitalize: 'off', autocomplete: 'off' });
  control.oninput = () => changed(control.value);
  return el('label', {}, label, control);
}

/** @type {(field: Field, value: string, changed: (value: string) => void) => HTMLElement} */
function drawPicks({ label, options = [], most = 0, in_order: inOrder }, value, changed) {
  const all = options.map(([option]) => option);
  const order = el('p', { hidden: !inOrder });
  const taps = options.map(([option, text]) => button(text, () => toggle(option), { 'data-toggles': true }));
  let picked = value.split(' ').filter(Boolean);
  function mark() {
    for (const [n, tap] of taps.entries()) tap.setAttribute('aria-pressed', `${picked.includes(all[n])}`);
    order.textContent = `In order: ${picked.join(', ') || 'none yet'}.`;
  }
  /** @param {string} option */
  function toggle(option) {
    picked = picked.includes(option)
      ? picked.filter((other) => other !== option)
      : [...picked, option].slice(-most);
    mark();
    changed((inOrder ? picked : all.filter((other) => picked.includes(other))).join(' '));
  }
  mark();
  return el(
    'div',
    { class: 'picks', role: 'group', 'aria-label': label },
    el('h3', {}, label),
    el('div', 'buttons numbers', taps),
    order,
  );
}
