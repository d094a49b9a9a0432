import { addVhost, deleteVhost } from '../actions/access.js';
import { h } from '../dom.js';
import { ratesOf } from '../history.js';
import { href } from '../routes.js';
import { list } from '../ui/list.js';
import { amount, button, empty, heading, perSecond } from '../ui/parts.js';

export const vhostsPage = () => [
  heading({ title: 'Virtual hosts', actions: button('Add a virtual host', addVhost, { look: 'primary', symbol: 'plus' }) }),
  list({
    resource: 'vhosts',
    noun: 'virtual host',
    key: (vhost) => vhost.name,
    none: () => empty('vhost', 'No virtual hosts', 'A virtual host keeps one application’s queues and exchanges apart from another’s.'),
    columns: [
      { title: 'Name', sort: 'name', cell: (vhost) => h('a.name', { href: href(['queues'], { vhost: vhost.name }) }, vhost.name) },
      { title: 'Ready', sort: 'messages_ready', look: 'number', cell: (vhost) => amount(vhost.messages_ready) },
      { title: 'Unacked', sort: 'messages_unacknowledged', look: 'number optional', cell: (vhost) => amount(vhost.messages_unacknowledged) },
      { title: 'In', look: 'number optional', cell: (vhost) => perSecond(ratesOf(vhost.message_stats).published) },
      { title: 'Out', look: 'number optional', cell: (vhost) => perSecond(ratesOf(vhost.message_stats).delivered) },
      { title: 'Actions', look: 'actions', cell: (vhost) => button('Delete', () => deleteVhost(vhost), { look: 'small quiet red' }) },
    ],
  }),
];
