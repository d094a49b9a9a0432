// A queue's first messages. Looking at them takes none and moves none.

import { replay } from '../actions/queues.js';
import { get } from '../api.js';
import { h, show, slot } from '../dom.js';
import { bytes, clock, count, moment, plain, plural } from '../format.js';
import { NEVER, watch } from '../live.js';
import { icon } from './icons.js';
import { formattedJson } from './json.js';
import { badge, button, card, empty, exchangeLink, facts, muted, name, pairsOf, queueLink } from './parts.js';

const FIRST_MESSAGES = 10;
const MAX_MESSAGES = 1000;
const MAX_BODY_BYTES = 50_000;
const PREVIEW_CHARS = 200;

const DEATHS = new Map([
  ['rejected', 'A consumer rejected it'],
  ['expired', 'It expired'],
  ['maxlen', 'The queue was full'],
  ['delivery_limit', 'It was delivered too many times'],
]);

export const failureBadge = ({ kind }) => badge(kind, kind === 'parked' ? 'amber' : 'red');
export const failureReason = ({ kind, reason }) => (kind === 'parked' ? reason : DEATHS.get(reason) ?? reason);

export function messageBrowser(vhost, queue) {
  const tools = h('div.row');
  const rows = h('div');
  const footer = slot();
  let wanted = FIRST_MESSAGES;

  // No timer: messages must not move while someone reads them.
  const update = watch(() => get(['queues', vhost, queue, 'messages'], { count: wanted, truncate: MAX_BODY_BYTES }), draw, NEVER);

  function showMore() {
    wanted = Math.min(wanted * 5, MAX_MESSAGES);
    update();
  }

  function draw(messages) {
    const hadFocus = rows.contains(document.activeElement);
    const refresh = button('Refresh', update, { look: 'small' });
    show(tools, muted(`As of ${clock(Date.now())}`), refresh,
      messages.some((message) => message.failure) && button('Replay all', () => replay(vhost, queue), { look: 'small primary', symbol: 'replay' }));
    rows.replaceChildren(...messages.map((message) => messageRow(vhost, queue, message)));
    rows.querySelector('details:only-child')?.setAttribute('open', '');
    show(footer, messages.length === 0
      ? empty('queue', 'No messages are waiting', 'Ready messages show here. Those that a consumer holds do not.')
      : h('footer', h('span', `The first ${plural(messages.length, 'message')}. Looking neither consumes nor reorders them.`),
        messages.length === wanted && wanted < MAX_MESSAGES && button('Show more', showMore, { look: 'small' })));
    if (hadFocus) (rows.querySelector('summary') ?? tools.querySelector('button')).focus();
  }

  return card('Messages', tools, rows, footer);
}

function messageRow(vhost, queue, message) {
  const { failure } = message;
  const preview = message.payload_encoding === 'base64' ? 'binary' : message.payload.slice(0, PREVIEW_CHARS).replace(/\s+/g, ' ');
  const row = h('details.message', h('summary',
    icon('chevron'),
    h('code.key', message.routing_key || '(no key)'),
    h('code.preview', preview),
    h('span.row.meta', message.redelivered && badge('redelivered'), bytes(message.payload_bytes)),
    failure && h('span.reason', failureBadge(failure), name(failureReason(failure)))));
  // Formatting waits until a message is opened, which keeps a thousand of them quick.
  row.addEventListener('toggle', () => row.append(inside(vhost, queue, message)), { once: true });
  return row;
}

function inside(vhost, queue, message) {
  const { failure, properties: { headers, ...properties } } = message;
  return h('div.inside',
    h('div.stack', body(message), failure && button('Replay', () => replay(vhost, queue, [message.id]), { look: 'small', symbol: 'replay' })),
    facts([
      ['Failed in', failure && queueLink(vhost, failure.queue)],
      ['Failed at', failure?.time ? moment(failure.time * 1000) : undefined],
      ['Attempts', failure?.attempts ? count(failure.attempts) : undefined],
      ['Exchange', exchangeLink(vhost, message.exchange)],
      ['Routing key', h('code', message.routing_key)],
      ...Object.entries(properties).map(([key, value]) => [key, h('code', key === 'timestamp' ? moment(value * 1000) : plain(value))]),
      ...pairsOf(headers),
    ]));
}

function body({ payload, payload_encoding: encoding, payload_bytes: size, truncated }) {
  const isText = encoding !== 'base64';
  if (size === 0) return muted('The body is empty.');
  return [
    h('pre.body', { tabindex: 0 }, (isText && !truncated && formattedJson(payload)) || payload),
    !isText && muted('The body is not UTF-8 text, so it is shown in Base64.'),
    truncated && muted(`These are the first ${count(MAX_BODY_BYTES)} of ${count(size)} bytes.`),
  ];
}
