import { h } from '../dom.js';
import { count } from '../format.js';
import { list, vhostColumn } from '../ui/list.js';
import { badge, connectionLink, empty, heading, muted, name, queueLink } from '../ui/parts.js';

export const consumerKey = ({ channel_details: channel, consumer_tag: tag }) => [channel.name, tag];

export const consumerColumns = [
  {
    title: 'Tag',
    sort: 'consumer_tag',
    cell: (consumer) => h('div.row', h('code', consumer.consumer_tag),
      !consumer.active && badge('standing by'), consumer.exclusive && badge('exclusive'), !consumer.ack_required && badge('auto-ack', 'amber')),
  },
  { title: 'Connection', look: 'optional', cell: (consumer) => connectionLink(consumer.channel_details.connection_name) },
  { title: 'User', sort: 'channel_details.user', look: 'optional', cell: (consumer) => name(consumer.channel_details.user) },
  { title: 'Prefetch', sort: 'prefetch_count', look: 'number optional', cell: ({ prefetch_count: limit }) => (limit ? count(limit) : muted('no limit')) },
];

export const consumersPage = () => [
  heading({ title: 'Consumers' }),
  list({
    resource: 'consumers',
    noun: 'consumer',
    sort: 'queue.name',
    byVhost: true,
    key: consumerKey,
    none: () => empty('consumer', 'No consumers', 'A consumer shows here once a program listens to a queue.'),
    columns: [
      { title: 'Queue', sort: 'queue.name', cell: ({ queue }) => queueLink(queue.vhost, queue.name) },
      vhostColumn(({ queue }) => queue.vhost),
      ...consumerColumns,
    ],
  }),
];
