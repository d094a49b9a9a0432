import { h } from '../dom.js';
import { refresh } from '../live.js';
import { form } from './form.js';
import { button } from './parts.js';
import { toast } from './toast.js';

/** Opens a modal dialog around what `build(close)` returns. */
export function modal(title, build) {
  document.querySelector('dialog')?.remove();
  const dialog = h('dialog', { 'aria-labelledby': 'dialog-title', onclose: () => dialog.remove() });
  dialog.append(h('div.stack', h('h2', { id: 'dialog-title' }, title), build(() => dialog.close())));
  document.body.append(dialog);
  dialog.showModal();
}

/** Asks for values and gives them to `submit`, which returns a sentence on what it did. */
export function ask({ title, fields, verb, submit, destroys = false }) {
  modal(title, (close) => {
    const cancel = button('Cancel', close);
    // A stray Enter must not destroy anything.
    cancel.autofocus = destroys;
    const buttons = h('footer', cancel, h('button.button.primary', { class: destroys && 'red' }, verb));
    return form(fields, buttons, async (values) => {
      const outcome = await submit(values);
      close();
      toast(outcome);
      refresh();
    });
  });
}

/** Asks before something is destroyed; `loss` says what would be. */
export const confirm = ({ loss, ...question }) => ask({ ...question, fields: h('p', loss), destroys: true });
