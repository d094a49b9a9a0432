import { addUser, deleteUser, editUser, grant, revoke } from '../actions/access.js';
import { get } from '../api.js';
import { h } from '../dom.js';
import { list } from '../ui/list.js';
import { badge, button, empty, heading, muted, name } from '../ui/parts.js';

export const usersPage = () => [
  heading({ title: 'Users', actions: button('Add a user', addUser, { look: 'primary', symbol: 'plus' }) }),
  list({
    resource: 'users',
    noun: 'user',
    key: (user) => user.name,
    none: () => empty('user', 'No users', 'Programs and people need a user to connect.'),
    async extend(users) {
      const all = await get(['permissions']);
      return users.map((user) => ({ ...user, permissions: all.filter((permission) => permission.user === user.name) }));
    },
    columns: [
      { title: 'Name', sort: 'name', cell: (user) => h('div.row', h('b.name', user.name), user.tags.map((tag) => badge(tag, tag === 'administrator' ? 'violet' : 'grey'))) },
      { title: 'Access', cell: (user) => (user.permissions.length ? user.permissions.map(access) : muted('none')) },
      {
        title: 'Actions',
        look: 'actions',
        cell: (user) => h('div.row',
          button('Grant', () => grant(user), { look: 'small quiet' }),
          button('Edit', () => editUser(user), { look: 'small quiet' }),
          button('Delete', () => deleteUser(user), { look: 'small quiet red' })),
      },
    ],
  }),
];

function access(permission) {
  const rights = ['configure', 'write', 'read'];
  const scope = rights.every((right) => permission[right] === '.*')
    ? muted('everything')
    : rights.map((right) => muted(`${right} `, permission[right] ? h('code', permission[right]) : 'nothing'));
  return h('div.row', name(permission.vhost), scope,
    button('', () => revoke(permission), { look: 'small quiet', symbol: 'close', label: `Revoke access to ${permission.vhost}` }));
}
