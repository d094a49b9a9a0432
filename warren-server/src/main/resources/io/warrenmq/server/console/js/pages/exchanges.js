import { bindToExchange } from '../actions/bindings.js';
import { declareExchange, deleteExchange, publish } from '../actions/exchanges.js';
import { get } from '../api.js';
import { h, show, slot } from '../dom.js';
import { watch } from '../live.js';
import { href } from '../routes.js';
import { bindingList } from '../ui/bindings.js';
import { list, vhostColumn } from '../ui/list.js';
import { DEFAULT_EXCHANGE, badge, button, card, empty, exchangeLink, exchangeName, facts, heading, name, pairsOf } from '../ui/parts.js';

const isBuiltIn = (exchange) => exchange === '' || exchange.startsWith('amq.');

const exchangeBadges = (exchange) => [
  isBuiltIn(exchange.name) && badge('built in'),
  !exchange.durable && badge('transient', 'amber'),
  exchange.auto_delete && badge('auto-delete'),
  exchange.internal && badge('internal'),
];

export const exchangesPage = () => [
  heading({ title: 'Exchanges', actions: button('Declare an exchange', declareExchange, { look: 'primary', symbol: 'plus' }) }),
  list({
    resource: 'exchanges',
    noun: 'exchange',
    byVhost: true,
    key: (exchange) => [exchange.vhost, exchange.name],
    none: () => empty('exchange', 'No exchanges', 'You have access to no virtual host.'),
    columns: [
      { title: 'Name', sort: 'name', cell: (exchange) => h('div.row', exchangeLink(exchange.vhost, exchange.name), exchangeBadges(exchange)) },
      vhostColumn(),
      { title: 'Type', sort: 'type', cell: (exchange) => exchange.type },
    ],
  }),
];

export function exchangePage(vhost, exchange) {
  const path = ['exchanges', vhost, exchange];
  const isDefault = exchange === DEFAULT_EXCHANGE;
  const [badges, settings] = [slot(), slot()];
  watch(() => get(path), (found) => {
    show(badges, badge(found.type, 'blue'), exchangeBadges(found));
    show(settings, h('div.padded', facts([
      ['Type', found.type],
      ['Survives a restart', found.durable ? 'yes' : 'no'],
      ...pairsOf(found.arguments),
      ['Policy', found.policy ? name(found.policy) : undefined],
    ])));
  });
  return [
    heading({
      title: exchangeName(isDefault ? '' : exchange),
      back: ['Exchanges', 'exchanges'],
      about: [h('span', 'Exchange in ', name(vhost)), badges],
      actions: [
        button('Publish', () => publish(vhost, { exchange }), { look: 'primary', symbol: 'send' }),
        h('a.button', { href: href(['topology'], { vhost, exchange }) }, 'Try a routing key'),
        !isBuiltIn(exchange) && button('Delete', () => deleteExchange(vhost, exchange), { look: 'red' }),
      ],
    }),
    bindingList('Routes to', [...path, 'bindings', 'source'], {
      showing: 'destination',
      onAdd: isDefault ? undefined : () => bindToExchange(vhost, exchange),
      none: 'Nothing is bound to this exchange yet.',
    }),
    h('div.pair',
      bindingList('Gets from', [...path, 'bindings', 'destination'], { showing: 'source', none: 'No other exchange routes to this one.' }),
      card('Settings', undefined, settings)),
  ];
}
