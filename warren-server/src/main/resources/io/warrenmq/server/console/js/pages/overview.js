import { declareQueue } from '../actions/queues.js';
import { get } from '../api.js';
import { h, show, slot } from '../dom.js';
import { bytes, count, duration, plural } from '../format.js';
import { ratesOf } from '../history.js';
import { SELDOM, watch } from '../live.js';
import { brokerHistory, onPulse } from '../pulse.js';
import { href } from '../routes.js';
import { seesNode } from '../session.js';
import { amount, button, card, empty, facts, figures, heading, notice, perSecond, queueLink } from '../ui/parts.js';
import { table } from '../ui/table.js';
import { trafficCharts, trafficFigures } from '../ui/traffic.js';

const TOP_QUEUES = 5;

export function overviewPage() {
  const about = slot();
  const numbers = slot();
  const charts = trafficCharts(brokerHistory);
  onPulse((overview) => {
    const totals = overview.object_totals;
    const linked = (label, section) => ({ label, value: h('a', { href: href([section]) }, count(totals[section])) });
    show(about, `${overview.cluster_name} · ${overview.product_name} ${overview.product_version} · up for ${duration(overview.uptime)}`);
    show(numbers, figures([...trafficFigures(overview.message_stats, overview.queue_totals), linked('Queues', 'queues'), linked('Consumers', 'consumers')]));
    charts.draw();
  });
  return [
    heading({ title: 'Overview', about }),
    parkedNotice(),
    numbers,
    charts.element,
    h('div.pair', topQueues('Busiest queues', 'message_stats.publish_details.rate', busiest), topQueues('Deepest queues', 'messages_ready', deepest)),
    seesNode() && resources(),
  ];
}

const bar = (tone, share) => h('div.bar', { class: tone }, h('div', { style: { width: `${Math.min(share || 0, 1) * 100}%` } }));
const published = (queue) => ratesOf(queue.message_stats).published;

const busiest = (top) => [
  { title: '', look: 'optional', cell: (queue) => bar('green', published(queue) / published(top)) },
  { title: 'In', look: 'number', cell: (queue) => perSecond(published(queue)) },
  { title: 'Out', look: 'number', cell: (queue) => perSecond(ratesOf(queue.message_stats).delivered) },
];

const deepest = (top) => [
  { title: '', look: 'optional', cell: (queue) => bar('violet', queue.messages_ready / top.messages_ready) },
  { title: 'Ready', look: 'number', cell: (queue) => amount(queue.messages_ready) },
  { title: 'Consumers', look: 'number', cell: (queue) => amount(queue.consumers) },
];

function topQueues(title, sort, columns) {
  const rows = slot();
  const queueColumn = { title: 'Queue', cell: (queue) => queueLink(queue.vhost, queue.name) };
  watch(() => get(['queues'], { page: 1, page_size: TOP_QUEUES, sort, sort_reverse: true }), ({ items }) =>
    show(rows, items.length
      ? table([queueColumn, ...columns(items[0])], items, { key: (queue) => [queue.vhost, queue.name] })
      : empty('queue', 'No queues yet', 'They appear here as your programs declare them.', button('Declare a queue', declareQueue))));
  return card(title, h('a', { href: href(['queues'], { sort, reverse: true }) }, 'All queues'), rows);
}

function parkedNotice() {
  const place = slot();
  watch(() => get(['parked'], { columns: 'messages' }), (queues) => {
    const messages = queues.reduce((sum, queue) => sum + queue.messages, 0);
    show(place, messages > 0 && notice('amber', `${plural(messages, 'message')} parked or dead-lettered, in ${plural(queues.length, 'queue')}.`,
      h('a.button.small', { href: href(['parked']) }, 'See why')));
  }, SELDOM);
  return place;
}

function resources() {
  const place = slot();
  watch(() => get(['nodes']), ([node]) => show(place, h('div.padded', facts([
    ['Memory for messages', `${bytes(node.mem_used)} of ${bytes(node.mem_limit)}`],
    ['Free disk space', `${bytes(node.disk_free)}; publishers are blocked below ${bytes(node.disk_free_limit)}`],
  ]))), SELDOM);
  return card('Resources', undefined, place);
}
