import { exists, put, remove } from '../api.js';
import { h } from '../dom.js';
import { plural } from '../format.js';
import { loadVhosts, session } from '../session.js';
import { ask, confirm } from '../ui/dialog.js';
import { checkbox, input, select } from '../ui/form.js';
import { name } from '../ui/parts.js';
import { nameField } from './fields.js';

const TAGS = {
  management: 'Uses the console, in their own virtual hosts.',
  policymaker: 'Also sets policies.',
  monitoring: 'Also sees every virtual host and connection.',
  administrator: 'Also manages users and virtual hosts.',
};

const passwordField = (label, attributes) => input('password', label, { type: 'password', autocomplete: 'new-password', ...attributes });
const tagFields = (tags) => Object.entries(TAGS).map(([tag, hint]) => checkbox(tag, tag, { hint, checked: tags.includes(tag) }));
const chosenTags = (values) => Object.keys(TAGS).filter((tag) => tag in values);

export function addUser() {
  ask({
    title: 'Add a user',
    verb: 'Add',
    fields: [h('div.fields', nameField(), passwordField('Password', { required: true })), tagFields([])],
    async submit(values) {
      // The same request would give a user that exists a new password.
      if (await exists(['users', values.name])) throw new Error('There is a user of that name already.');
      await put(['users', values.name], { password: values.password, tags: chosenTags(values) });
      return ['Added ', name(values.name), '. Now grant access to a virtual host.'];
    },
  });
}

export function editUser(user) {
  ask({
    title: ['Edit ', name(user.name)],
    verb: 'Save',
    fields: [passwordField('New password', { hint: 'Leave it empty to keep the old one.' }), tagFields(user.tags)],
    async submit(values) {
      const otherTags = user.tags.filter((tag) => !Object.hasOwn(TAGS, tag));
      await put(['users', user.name], { password: values.password || undefined, tags: [...chosenTags(values), ...otherTags] });
      return ['Saved ', name(user.name), '.'];
    },
  });
}

export function deleteUser(user) {
  confirm({
    title: 'Delete this user?',
    verb: 'Delete',
    loss: [h('b.name', user.name), ' loses all access, and their connections are closed.', user.name === session.user.name && ' This is you.'],
    async submit() {
      await remove(['users', user.name]);
      return ['Deleted the user ', name(user.name), '.'];
    },
  });
}

export function grant(user) {
  const rights = { configure: 'Configure', write: 'Write', read: 'Read' };
  const patterns = h('div.fields', Object.entries(rights).map(([right, label]) => input(right, label)));
  const choice = select('vhost', 'Virtual host', session.vhosts, { onchange: fill });
  function fill() {
    const present = user.permissions.find(({ vhost }) => vhost === choice.querySelector('select').value);
    for (const field of patterns.querySelectorAll('input')) field.value = present?.[field.name] ?? '.*';
  }
  fill();
  ask({
    title: ['Grant access to ', name(user.name)],
    verb: 'Grant',
    fields: [choice, patterns, h('p.muted', 'Each is a regular expression for the names of queues and exchanges. An empty one allows nothing.')],
    async submit({ vhost, ...permission }) {
      await put(['permissions', vhost, user.name], permission);
      return ['Granted ', name(user.name), ' access to ', name(vhost), '.'];
    },
  });
}

export function revoke({ user, vhost }) {
  confirm({
    title: 'Revoke this access?',
    verb: 'Revoke',
    loss: [h('b.name', user), ' will no longer be let into ', h('b.name', vhost), '.'],
    async submit() {
      await remove(['permissions', vhost, user]);
      return 'Revoked the access.';
    },
  });
}

export function addVhost() {
  ask({
    title: 'Add a virtual host',
    verb: 'Add',
    fields: nameField({ hint: 'You get full access to it.' }),
    async submit(values) {
      if (await exists(['vhosts', values.name])) throw new Error('There is a virtual host of that name already.');
      await put(['vhosts', values.name]);
      await loadVhosts();
      return ['Added the virtual host ', name(values.name), '.'];
    },
  });
}

export function deleteVhost(vhost) {
  confirm({
    title: 'Delete this virtual host?',
    verb: 'Delete',
    loss: ['This destroys ', h('b.name', vhost.name), ` with all its queues and exchanges and ${plural(vhost.messages ?? 0, 'message')}, and closes its connections. It cannot be undone.`],
    async submit() {
      await remove(['vhosts', vhost.name]);
      await loadVhosts();
      return ['Deleted the virtual host ', name(vhost.name), '.'];
    },
  });
}
