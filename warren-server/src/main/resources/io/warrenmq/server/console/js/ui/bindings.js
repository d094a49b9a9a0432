import { unbind } from '../actions/bindings.js';
import { h } from '../dom.js';
import { plain } from '../format.js';
import { sublist } from './list.js';
import { badge, button, exchangeLink, queueLink } from './parts.js';

/** What a binding matches: its key, and its arguments if it has any. */
export const bindingRule = (binding) =>
  [binding.routing_key, ...Object.entries(binding.arguments).map(([key, value]) => `${key}=${plain(value)}`)].filter(Boolean).join(' ');

const ENDS = {
  source: { title: 'From', cell: ({ vhost, source }) => exchangeLink(vhost, source) },
  destination: {
    title: 'To',
    cell: ({ vhost, destination, destination_type: type }) =>
      type === 'queue' ? queueLink(vhost, destination) : h('div.row', exchangeLink(vhost, destination), badge('exchange', 'blue')),
  },
};

/** A card of the bindings at `path`, showing their source or their destination. */
export const bindingList = (title, path, { showing, onAdd, none = 'There are none.' }) =>
  sublist({
    title,
    path,
    none,
    noun: 'binding',
    aside: onAdd && button('Bind', onAdd, { look: 'small', symbol: 'plus' }),
    key: (binding) => [binding.source, binding.destination_type, binding.destination, binding.properties_key],
    columns: [
      ENDS[showing],
      { title: 'Routing key', cell: (binding) => h('code', bindingRule(binding)) },
      { title: 'Actions', look: 'actions', cell: (binding) => binding.source !== '' && button('Unbind', () => unbind(binding), { look: 'small quiet' }) },
    ],
  });
