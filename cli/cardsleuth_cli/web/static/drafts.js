// What was typed or picked but is not yet in the game. It outlives a redraw, a closed sheet and a reload.

const KEY = 'cardsleuth-drafts';

function saved() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY)) ?? {};
  } catch {
    return {};
  }
}

let drafts = saved();

function store(all) {
  drafts = all;
  try {
    sessionStorage.setItem(KEY, JSON.stringify(all));
  } catch {
    // They still last until a reload.
  }
}

export const draft = (key) => drafts[key];
export const setDraft = (key, value) => store({ ...drafts, [key]: value });

/** Drops every draft whose key starts like this. */
export const forget = (start) => store(Object.fromEntries(Object.entries(drafts).filter(([key]) => !key.startsWith(start))));

/** The control, holding what it held when it was last drawn. */
export function remembering(key, control) {
  const value = drafts[key];
  if (value !== undefined && (!control.options || [...control.options].some((option) => option.value === value))) control.value = value;
  control.addEventListener('input', () => setDraft(key, control.value));
  return control;
}
