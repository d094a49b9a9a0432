import { namesOf } from '../actions/fields.js';
import { get, post } from '../api.js';
import { h, show } from '../dom.js';
import { count, plural } from '../format.js';
import { SELDOM, pageSignal, watch } from '../live.js';
import { href, remember } from '../routes.js';
import { session } from '../session.js';
import { excerpt, graphOf } from '../topology/graph.js';
import { picture } from '../topology/picture.js';
import { form, input, jsonObject, suggesting } from '../ui/form.js';
import { searchBox, vhostChoice } from '../ui/list.js';
import { DEFAULT_EXCHANGE, card, empty, heading, notice, queueLink } from '../ui/parts.js';

const NAMED_QUEUES = 20;
const CANVAS_PADDING = 40;

export function topologyPage(query) {
  const vhost = query.vhost ?? session.vhosts[0] ?? '/';
  const canvas = h('div');
  let search = query.name;
  let topology;
  let route;

  function draw() {
    if (!topology) return;
    const graph = excerpt(graphOf(topology, route), search);
    if (graph.nodes.length === 0) {
      show(canvas, search ? empty('search', 'Nothing matches', 'No exchange or queue has that in its name.')
        : empty('topology', 'Nothing to draw yet', 'Exchanges, queues and the bindings between them will show here.'));
      return;
    }
    show(canvas, h('div.canvas.scroll', picture(vhost, graph, canvas.clientWidth - CANVAS_PADDING)),
      graph.total > graph.nodes.length && h('p.padded.muted', `These are ${count(graph.nodes.length)} of ${count(graph.total)} exchanges and queues. Search to see the others.`));
  }

  const update = watch(() => load(vhost), (loaded) => {
    topology = loaded;
    draw();
  }, SELDOM);
  addEventListener('resize', draw, { signal: pageSignal() });

  function onSearch(text) {
    search = text;
    remember({ name: text });
    draw();
  }

  function onRoute(found) {
    route = found;
    draw();
    if (found) update();
  }

  return [
    heading({ title: 'Topology', actions: vhostChoice(vhost, (chosen) => location.assign(href(['topology'], { vhost: chosen }))) }),
    card('Where would this routing key go?', undefined, h('div.padded', probe(vhost, query.exchange, onRoute))),
    h('section.card.clipped', h('header', searchBox('Search exchanges and queues', search, onSearch)), canvas),
  ];
}

async function load(vhost) {
  const [exchanges, queues, bindings] = await Promise.all([
    get(['exchanges', vhost]),
    get(['queues', vhost], { columns: 'name,messages,arguments,effective_policy_definition' }),
    get(['bindings', vhost], { columns: 'source,destination,destination_type,routing_key,arguments' }),
  ]);
  return { exchanges, queues, bindings };
}

/** The broker answers with its own routing, and publishes nothing. */
function probe(vhost, exchange, onRoute) {
  const answer = h('div.slot', { role: 'status' });
  const fields = h('div.probe',
    suggesting('exchange', 'Exchange', namesOf('exchanges', vhost), { value: exchange, placeholder: '(default)' }),
    input('key', 'Routing key', { placeholder: 'order.created' }),
    input('headers', 'Headers', { placeholder: '{"region": "eu"}' }),
    h('button.button.primary', 'Trace'));
  return form(fields, answer, async (values) => {
    show(answer);
    onRoute(undefined);
    const from = values.exchange || DEFAULT_EXCHANGE;
    const route = await post(['exchanges', vhost, from, 'route'], { routing_key: values.key, headers: jsonObject('Headers', values.headers) });
    show(answer, outcome(vhost, route.queues));
    onRoute({ ...route, exchange: from === DEFAULT_EXCHANGE ? '' : from });
  });
}

function outcome(vhost, queues) {
  if (queues.length === 0) return notice('amber', 'It would reach no queue: no binding matches it.');
  const links = queues.slice(0, NAMED_QUEUES).map((queue, index) => [index > 0 && ', ', queueLink(vhost, queue)]);
  return notice('green', [`It would reach ${plural(queues.length, 'queue')}: `, links, queues.length > NAMED_QUEUES && ' and more']);
}
