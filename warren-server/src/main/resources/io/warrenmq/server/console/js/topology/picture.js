// Draws a graph: nodes are links, and edges are curves with their routing keys.

import { h } from '../dom.js';
import { plural } from '../format.js';
import { href } from '../routes.js';
import { icon } from '../ui/icons.js';
import { DEFAULT_EXCHANGE, exchangeName, name } from '../ui/parts.js';
import { layout } from './layout.js';

const NODE = { width: 176, height: 46 };
const ROW_HEIGHT = 64;
const GAP = { least: 124, most: 300 };
const LABEL_HEIGHT = 21;
const LABELS_PER_NODE = 3;

const px = (lengths) => Object.fromEntries(Object.entries(lengths).map(([property, value]) => [property, `${value}px`]));

/** The picture spreads out to `room` pixels if it can. */
export function picture(vhost, graph, room) {
  const places = layout(graph);
  const lastColumn = Math.max(...[...places.values()].map(({ column }) => column));
  const lastRow = Math.max(...[...places.values()].map(({ row }) => row));
  const gap = Math.min(Math.max(Math.floor((room - NODE.width) / (lastColumn || 1)) - NODE.width, GAP.least), GAP.most);
  const corner = (id) => ({ left: places.get(id).column * (NODE.width + gap), top: places.get(id).row * ROW_HEIGHT });

  const links = graph.nodes.flatMap(({ id }) => {
    const arriving = graph.edges.filter(({ to }) => to === id).sort((a, b) => corner(a.from).top - corner(b.from).top);
    // Edges arrive side by side, each with its label, unless there are too many for that.
    const isCrowded = arriving.length > LABELS_PER_NODE;
    return arriving.map((edge, index) => ({
      ...edge,
      label: (!isCrowded || edge === arriving.find(({ taken }) => taken)) && [...edge.rules].join(', '),
      start: { x: corner(edge.from).left + NODE.width, y: corner(edge.from).top + NODE.height / 2 },
      end: { x: corner(id).left, y: corner(id).top + NODE.height / 2 + (isCrowded ? 0 : (index - (arriving.length - 1) / 2) * LABEL_HEIGHT) },
    }));
  }).sort((a, b) => Boolean(a.taken) - Boolean(b.taken));

  const size = { width: lastColumn * (NODE.width + gap) + NODE.width, height: lastRow * ROW_HEIGHT + NODE.height };
  return h('div.graph', { class: graph.nodes.some(({ taken }) => taken) && 'traced', style: px(size) },
    h('svg', { 'aria-hidden': 'true' }, links.map((link) => h('path.edge', { class: `${link.dashed ? 'dashed' : ''} ${link.taken ? 'taken' : ''}`, d: curve(link, gap) }))),
    links.filter(({ label }) => label).map(({ label, end, taken }) =>
      h('code.edge-label', { class: taken && 'taken', title: label, style: px({ left: end.x - 10, top: end.y, maxWidth: gap - 24 }) }, label)),
    graph.nodes.map((each) => node(vhost, each, corner(each.id))));
}

function curve({ start, end }, gap) {
  const from = `M${start.x} ${start.y}`;
  if (end.x > start.x) {
    const bend = gap * 0.55;
    return `${from}c${bend / 2} 0 ${bend / 2} ${end.y - start.y} ${bend} ${end.y - start.y}H${end.x}`;
  }
  // An edge that closes a cycle goes back through the space below its node.
  const below = start.y + ROW_HEIGHT / 2;
  return `${from}C${start.x + 20} ${start.y} ${start.x + 20} ${below} ${start.x} ${below}H${end.x}C${end.x - 20} ${below} ${end.x - 20} ${end.y} ${end.x} ${end.y}`;
}

function node(vhost, item, corner) {
  const isQueue = item.kind === 'queue';
  const attributes = {
    'data-key': item.id,
    href: href([`${item.kind}s`, vhost, item.name || DEFAULT_EXCHANGE]),
    class: `${isQueue ? 'violet' : 'blue'} ${item.taken ? 'taken' : ''}`,
    title: item.name,
    style: px({ ...corner, ...NODE }),
  };
  return h('a.node', attributes, icon(item.kind), name(exchangeName(item.name)),
    h('small', isQueue ? (item.messages ? plural(item.messages, 'message') : 'empty') : `${item.type} exchange`));
}
