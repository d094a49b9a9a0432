import { bindQueue } from '../actions/bindings.js';
import { publish } from '../actions/exchanges.js';
import { deleteQueue, purgeQueue } from '../actions/queues.js';
import { get } from '../api.js';
import { h, show, slot } from '../dom.js';
import { bytes, count, plural } from '../format.js';
import { History } from '../history.js';
import { watch } from '../live.js';
import { href } from '../routes.js';
import { bindingList } from '../ui/bindings.js';
import { messageBrowser } from '../ui/messages.js';
import { button, card, facts, figures, heading, name, pairsOf } from '../ui/parts.js';
import { table } from '../ui/table.js';
import { trafficCharts, trafficFigures } from '../ui/traffic.js';
import { consumerColumns, consumerKey } from './consumers.js';
import { queueBadges } from './queues.js';

const SHOWN_CONSUMERS = 10;

export function queuePage(vhost, queueName) {
  const history = new History();
  const charts = trafficCharts(history);
  const [badges, numbers, consumers, settings] = [slot(), slot(), slot(), slot()];

  watch(() => get(['queues', vhost, queueName]), (queue) => {
    history.add(queue.message_stats, queue);
    charts.draw();
    show(badges, queueBadges(queue));
    show(numbers, figures([
      ...trafficFigures(queue.message_stats, queue),
      { label: 'Size of the ready', value: bytes(queue.message_bytes_ready) },
      { label: 'Consumers', value: count(queue.consumers) },
    ]));
    show(consumers, consumersOf(queue));
    show(settings, h('div.padded', facts([
      ['Type', queue.type],
      ['Survives a restart', queue.durable && !queue.exclusive ? 'yes' : 'no'],
      ...pairsOf(queue.arguments).filter(([key]) => key !== 'x-queue-type'),
      ['Policy', queue.policy ? name(queue.policy) : undefined],
      ...pairsOf(queue.effective_policy_definition),
    ])));
  });

  return [
    heading({
      title: queueName,
      back: ['Queues', 'queues'],
      about: [h('span', 'Queue in ', name(vhost)), badges],
      actions: [
        button('Publish', () => publish(vhost, { queue: queueName }), { look: 'primary', symbol: 'send' }),
        button('Purge', () => purgeQueue(vhost, queueName), { look: 'red' }),
        button('Delete', () => deleteQueue(vhost, queueName), { look: 'red' }),
      ],
    }),
    numbers,
    charts.element,
    messageBrowser(vhost, queueName),
    h('div.pair',
      bindingList('Bindings', ['queues', vhost, queueName, 'bindings'], { showing: 'source', onAdd: () => bindQueue(vhost, queueName) }),
      card('Settings', undefined, settings)),
    card('Consumers', undefined, consumers),
  ];
}

function consumersOf({ vhost, name: queue, consumer_details: all }) {
  if (all.length === 0) return h('p.padded.muted', 'Nothing consumes from this queue.');
  return [
    table(consumerColumns, all.slice(0, SHOWN_CONSUMERS), { key: consumerKey }),
    all.length > SHOWN_CONSUMERS && h('footer', h('a', { href: href(['consumers'], { vhost, name: queue }) }, `See all ${plural(all.length, 'consumer')}`)),
  ];
}
