import { declareQueue } from '../actions/queues.js';
import { h } from '../dom.js';
import { ratesOf } from '../history.js';
import { list, vhostColumn } from '../ui/list.js';
import { amount, badge, button, empty, heading, perSecond, queueLink } from '../ui/parts.js';

/** What sets a queue apart from a durable classic one. */
export const queueBadges = (queue) => [
  queue.type !== 'classic' && badge(queue.type, 'blue'),
  queue.exclusive ? badge('exclusive') : !queue.durable && badge('transient', 'amber'),
  queue.auto_delete && badge('auto-delete'),
];

export function queuesPage() {
  const declare = (look) => button('Declare a queue', declareQueue, { look, symbol: 'plus' });
  return [
    heading({ title: 'Queues', actions: declare('primary') }),
    list({
      resource: 'queues',
      noun: 'queue',
      byVhost: true,
      key: (queue) => [queue.vhost, queue.name],
      none: () => empty('queue', 'No queues yet', 'A queue holds messages until a consumer has dealt with them.', declare()),
      columns: [
        { title: 'Name', sort: 'name', cell: (queue) => h('div.row', queueLink(queue.vhost, queue.name), queueBadges(queue)) },
        vhostColumn(),
        { title: 'Ready', sort: 'messages_ready', look: 'number', cell: (queue) => amount(queue.messages_ready) },
        { title: 'Unacked', sort: 'messages_unacknowledged', look: 'number optional', cell: (queue) => amount(queue.messages_unacknowledged) },
        { title: 'Consumers', sort: 'consumers', look: 'number', cell: (queue) => amount(queue.consumers) },
        { title: 'In', sort: 'message_stats.publish_details.rate', look: 'number optional', cell: (queue) => perSecond(ratesOf(queue.message_stats).published) },
        { title: 'Out', sort: 'message_stats.deliver_get_details.rate', look: 'number optional', cell: (queue) => perSecond(ratesOf(queue.message_stats).delivered) },
      ],
    }),
  ];
}
