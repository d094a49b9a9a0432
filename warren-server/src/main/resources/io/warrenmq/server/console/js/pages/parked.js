import { replay } from '../actions/queues.js';
import { h } from '../dom.js';
import { SELDOM } from '../live.js';
import { list, vhostColumn } from '../ui/list.js';
import { failureBadge, failureReason } from '../ui/messages.js';
import { amount, button, empty, heading, name, queueLink } from '../ui/parts.js';

export const parkedPage = () => [
  heading({ title: 'Parked', about: 'Messages that a listener gave up on or the broker dead-lettered. A replay sends each back to the queue where it failed.' }),
  list({
    resource: 'parked',
    noun: 'queue',
    byVhost: true,
    everyMillis: SELDOM,
    key: (queue) => [queue.vhost, queue.name],
    none: () => empty('check', 'Nothing is parked', 'When a message fails for good, you will find it here with the reason.'),
    columns: [
      { title: 'Waiting in', sort: 'name', cell: (queue) => queueLink(queue.vhost, queue.name) },
      vhostColumn(),
      { title: 'Why the first one failed', look: 'optional', cell: ({ failure }) => h('div.why', failureBadge(failure), name(failureReason(failure))) },
      { title: 'Messages', sort: 'messages', look: 'number', cell: (queue) => amount(queue.messages) },
      { title: 'Actions', look: 'actions', cell: (queue) => button('Replay all', () => replay(queue.vhost, queue.name), { look: 'small', symbol: 'replay' }) },
    ],
  }),
];
