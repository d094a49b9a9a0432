// Labelled fields, and forms that show why the broker refused them.

import { keepLongNumbers } from '../api.js';
import { h, show, slot } from '../dom.js';
import { notice } from './parts.js';

let lastId = 0;

function labelled(label, control, hint) {
  control.id = `field-${++lastId}`;
  if (hint) control.setAttribute('aria-describedby', `${control.id}-hint`);
  const caption = h('label', { for: control.id }, label);
  const help = hint && h('small', { id: `${control.id}-hint` }, hint);
  return control.type === 'checkbox' ? h('div.field.check', control, caption, help) : h('div.field', caption, control, help);
}

export const input = (name, label, { hint, ...attributes } = {}) =>
  labelled(label, h('input', { name, autocomplete: 'off', autocapitalize: 'off', spellcheck: 'false', ...attributes }), hint);

export const checkbox = (name, label, options) => input(name, label, { type: 'checkbox', ...options });

export const textarea = (name, label, { hint, ...attributes } = {}) =>
  labelled(label, h('textarea', { name, rows: 2, spellcheck: 'false', ...attributes }), hint);

/** Each choice is a value, or a pair of a value and its label. */
export const options = (choices, chosen) =>
  choices.map((choice) => [choice].flat()).map(([value, text = value]) => h('option', { value, selected: value === chosen }, text));

export const select = (name, label, choices, { value, hint, ...attributes } = {}) =>
  labelled(label, h('select', { name, ...attributes }, options(choices, value)), hint);

/** An input that offers what `suggest(typed)` finds. */
export function suggesting(name, label, suggest, attributes) {
  const list = h('datalist', { id: `suggestions-${++lastId}` });
  // Suggestions are a convenience: whatever is wrong is reported when the form is sent.
  const offer = ({ target }) => suggest(target.value).then((found) => show(list, options(found)), () => show(list));
  const field = input(name, label, { list: list.id, onfocus: offer, oninput: offer, ...attributes });
  field.append(list);
  return field;
}

export const more = (summary, ...fields) => h('details.more', h('summary', summary), h('div.stack', fields));

/** Reads a field that holds a JSON object, such as arguments or headers. */
export function jsonObject(label, text) {
  let value;
  try {
    value = JSON.parse(text.trim() || '{}', keepLongNumbers);
  } catch (cause) {
    throw new Error(`${label} must be JSON, such as {"name": "value"}. ${cause.message}`);
  }
  if (value === null || typeof value !== 'object' || Array.isArray(value)) {
    throw new Error(`${label} must be a JSON object, such as {"name": "value"}.`);
  }
  return value;
}

/** Calls `submit` with the fields' values, one submission at a time. */
export function form(fields, buttons, submit) {
  const refusal = slot();
  const element = h('form.stack', fields, refusal, buttons);
  element.onsubmit = async (event) => {
    event.preventDefault();
    if (element.ariaBusy === 'true') return;
    element.ariaBusy = 'true';
    show(refusal);
    try {
      await submit(Object.fromEntries(new FormData(element)));
    } catch (failure) {
      show(refusal, notice('red', failure.message));
    } finally {
      element.ariaBusy = 'false';
    }
  };
  return element;
}
