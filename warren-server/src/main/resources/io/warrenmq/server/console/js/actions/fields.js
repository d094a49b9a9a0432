// Fields that several dialogs share.

import { get } from '../api.js';
import { h } from '../dom.js';
import { here } from '../routes.js';
import { session, severalVhosts } from '../session.js';
import { input, select, textarea } from '../ui/form.js';

export const nameField = (attributes) => input('name', 'Name', { required: true, maxlength: 255, ...attributes });

export const vhostField = () =>
  severalVhosts()
    ? select('vhost', 'Virtual host', session.vhosts, { value: here().query.vhost })
    : h('input', { type: 'hidden', name: 'vhost', value: session.vhosts[0] ?? '/' });

export const argumentsField = (placeholder) => textarea('arguments', 'Arguments', { placeholder, hint: 'A JSON object.' });

/** For `suggesting`: the names of the queues or exchanges that hold what was typed. */
export const namesOf = (resource, vhost) => async (typed) =>
  (await get([resource, vhost], { page: 1, page_size: 20, name: typed, columns: 'name' })).items.map(({ name }) => name).filter(Boolean);
