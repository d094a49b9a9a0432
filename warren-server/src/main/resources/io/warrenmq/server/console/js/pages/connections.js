import { get, remove } from '../api.js';
import { h, show, slot } from '../dom.js';
import { count, duration, moment } from '../format.js';
import { watch } from '../live.js';
import { go } from '../routes.js';
import { confirm } from '../ui/dialog.js';
import { list, sublist, vhostColumn } from '../ui/list.js';
import { amount, badge, button, card, connectionLink, empty, facts, heading, muted, name, pairsOf } from '../ui/parts.js';

const peer = (connection) => `${connection.peer_host}:${connection.peer_port}`;
const connectionBadges = (connection) => [connection.state !== 'running' && badge(connection.state, 'amber'), connection.ssl && badge('TLS', 'green')];

export const connectionsPage = () => [
  heading({ title: 'Connections' }),
  list({
    resource: 'connections',
    noun: 'connection',
    key: (connection) => connection.name,
    none: () => empty('connection', 'No connections', 'A program shows here once it connects over AMQP.'),
    columns: [
      { title: 'Name', sort: 'user_provided_name', cell: (each) => h('div.row', connectionLink(each.name, each.user_provided_name || peer(each)), connectionBadges(each)) },
      { title: 'From', sort: 'name', look: 'optional', cell: (each) => h('code', peer(each)) },
      vhostColumn(),
      { title: 'User', sort: 'user', cell: (each) => name(each.user) },
      { title: 'Channels', sort: 'channels', look: 'number', cell: (each) => amount(each.channels) },
      { title: 'Open for', look: 'number optional', cell: (each) => muted(duration(Date.now() - each.connected_at)) },
    ],
  }),
];

export function connectionPage(connection) {
  const [about, details, client] = [slot(), slot(), slot()];
  watch(() => get(['connections', connection]), (found) => {
    const { capabilities, ...properties } = found.client_properties;
    show(about, name(found.user_provided_name || 'Connection'), connectionBadges(found));
    show(details, h('div.padded', facts([
      ['User', name(found.user)],
      ['Virtual host', name(found.vhost)],
      ['From', peer(found)],
      ['Since', moment(found.connected_at)],
      ['Heartbeat', found.timeout ? `${found.timeout} s` : 'off'],
    ])));
    show(client, h('div.padded', facts(pairsOf(properties))));
  });
  return [
    heading({ title: connection, back: ['Connections', 'connections'], about, actions: button('Close', () => close(connection), { look: 'red' }) }),
    sublist({
      title: 'Channels',
      path: ['connections', connection, 'channels'],
      noun: 'channel',
      none: 'It has no open channel.',
      key: (channel) => channel.number,
      columns: [
        { title: 'Channel', cell: (channel) => h('div.row', count(channel.number), channel.confirm && badge('confirms', 'green'), channel.transactional && badge('transactions', 'blue')) },
        ...[['Consumers', 'consumer_count'], ['Prefetch', 'prefetch_count'], ['Unacked', 'messages_unacknowledged'], ['Unconfirmed', 'messages_unconfirmed']]
          .map(([title, field]) => ({ title, look: 'number', cell: (channel) => amount(channel[field]) })),
        ...[['Published', 'publish'], ['Delivered', 'deliver_get']]
          .map(([title, field]) => ({ title, look: 'number optional', cell: (channel) => amount(channel.message_stats?.[field]) })),
      ],
    }),
    h('div.pair', card('Details', undefined, details), card('What the client says of itself', undefined, client)),
  ];
}

function close(connection) {
  confirm({
    title: 'Close this connection?',
    verb: 'Close it',
    loss: 'Its unacknowledged messages go back to their queues, and its exclusive queues are destroyed. The program may connect again.',
    async submit() {
      await remove(['connections', connection]);
      go('connections');
      return 'Closed the connection.';
    },
  });
}
