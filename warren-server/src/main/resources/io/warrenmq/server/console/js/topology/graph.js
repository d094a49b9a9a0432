// A virtual host as nodes and edges, and the part of it that fits into a picture.

import { bindingRule } from '../ui/bindings.js';

const MAX_NODES = 60;

export const idOf = (kind, name) => `${kind} ${name}`;
const edgeId = (from, to) => JSON.stringify([from, to]);
const endsOf = (binding) => [idOf('exchange', binding.source), idOf(binding.destination_type, binding.destination)];

/** `route`, if there is one, marks the nodes and edges that a message would take. */
export function graphOf({ exchanges, queues, bindings }, route) {
  const nodes = new Map();
  const edges = new Map();
  for (const [kind, items] of [['exchange', exchanges], ['queue', queues]]) {
    for (const item of items) nodes.set(idOf(kind, item.name), { ...item, kind, id: idOf(kind, item.name) });
  }

  function connect(from, to, rule, marks = {}) {
    if (!nodes.has(from) || !nodes.has(to)) return;
    const edge = edges.get(edgeId(from, to)) ?? { from, to, rules: new Set() };
    // Of the rules between two nodes, show only those that the message matched.
    if (marks.taken && !edge.taken) edge.rules.clear();
    if (rule) edge.rules.add(rule);
    edges.set(edgeId(from, to), Object.assign(edge, marks));
    if (marks.taken) nodes.get(to).taken = true;
  }

  // The default exchange leads to every queue, which says nothing unless a message goes that way.
  for (const binding of bindings.filter(({ source }) => source !== '')) connect(...endsOf(binding), bindingRule(binding));
  for (const node of nodes.values()) {
    const alternate = node.arguments?.['alternate-exchange'] ?? node.effective_policy_definition?.['alternate-exchange'];
    const deadLetters = node.arguments?.['x-dead-letter-exchange'] ?? node.effective_policy_definition?.['dead-letter-exchange'];
    if (node.kind === 'exchange' && alternate) connect(node.id, idOf('exchange', alternate), 'unrouted', { dashed: true });
    if (node.kind === 'queue' && deadLetters) connect(node.id, idOf('exchange', deadLetters), 'dead letters', { dashed: true });
  }
  if (route) {
    const start = idOf('exchange', route.exchange);
    if (nodes.has(start)) nodes.get(start).taken = true;
    for (const binding of route.bindings) connect(...endsOf(binding), bindingRule(binding), { taken: true });
    for (const { source, destination } of route.alternates) connect(idOf('exchange', source), idOf('exchange', destination), 'unrouted', { dashed: true, taken: true });
    if (route.exchange === '') for (const queue of route.queues) connect(start, idOf('queue', queue), '', { taken: true });
  }
  return { nodes: [...nodes.values()], edges: [...edges.values()] };
}

/**
 * At most MAX_NODES nodes: the route, then those whose names hold `search`, each with what leads
 * to it, then what they lead to. `total` is how many there were to show.
 */
export function excerpt({ nodes, edges }, search = '') {
  const sources = new Map(nodes.map(({ id }) => [id, []]));
  for (const { from, to } of edges) sources.get(to).push(from);
  const connected = new Set(edges.flatMap(({ from, to }) => [from, to]));
  const isUnusedBuiltIn = (node) => node.kind === 'exchange' && (node.name === '' || node.name.startsWith('amq.')) && !connected.has(node.id);
  const matches = nodes.filter((node) => node.name.toLowerCase().includes(search.toLowerCase()) && !isUnusedBuiltIn(node)).map(({ id }) => id);
  const matching = new Set(matches);
  const wanted = new Set([
    ...nodes.filter((node) => node.taken).map(({ id }) => id),
    ...matches.filter((id) => connected.has(id)).flatMap((id) => [id, ...(id.startsWith('queue') ? sources.get(id) : [])]),
    ...matches,
    ...edges.filter(({ from, to }) => matching.has(from) || matching.has(to)).flatMap(({ from, to }) => [from, to]),
  ]);
  const shown = new Set([...wanted].slice(0, MAX_NODES));
  return {
    nodes: nodes.filter(({ id }) => shown.has(id)),
    edges: edges.filter(({ from, to }) => shown.has(from) && shown.has(to)),
    total: wanted.size,
  };
}
