import { h } from '../dom.js';

const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

// Strokes on a grid of 20 by 20.
const PATHS = {
  overview: 'M2 11h3.5L8 4l4 12 2.5-5H18',
  queue: 'M2.5 5.5h15v9h-15zM7.5 5.5v9M12.5 5.5v9',
  exchange: 'M2 10h5l5-5h5.5M7 10l5 5h5.5M15 2.5 17.5 5 15 7.5M15 12.5l2.5 2.5-2.5 2.5',
  topology: `${ring(4.5, 10, 2.2)}${ring(15.5, 4.5, 2.2)}${ring(15.5, 15.5, 2.2)}M6.6 9l6.8-3.5M6.6 11l6.8 3.5`,
  parked: 'M3 3h14v14H3zM8 14V6.5h2.7a2.3 2.3 0 0 1 0 4.6H8',
  connection: 'M7 2.5v4M13 2.5v4M4.5 6.5h11V9a5.5 5.5 0 0 1-11 0zM10 14.5V18',
  consumer: 'M10 2.5V12M6.5 8.5 10 12l3.5-3.5M3 12.5V17h14v-4.5',
  user: `${ring(10, 6.5, 3.3)}M3.5 17.5a6.5 5 0 0 1 13 0`,
  vhost: 'M10 2.5 17 6v8l-7 3.5L3 14V6zM3 6l7 3.5L17 6M10 9.5v8',
  search: `${ring(9, 9, 5.5)}M13 13l4 4`,
  plus: 'M10 4v12M4 10h12',
  send: 'M17.5 2.5 12 17.5 9 11 2.5 8zM9 11l8.5-8.5',
  replay: 'M3.5 3v4.5H8M3.7 7.5A6.8 6.8 0 1 1 3.8 13',
  theme: `${ring(10, 10, 7)}M10 3v14M10 7l4.5-2M10 11l6.5-3M10 15l6.5-3`,
  keyboard: 'M2 5h16v10H2zM6.5 12h7M5.5 8.5h.01M8.5 8.5h.01M11.5 8.5h.01M14.5 8.5h.01',
  leave: 'M8 3H3.5v14H8M8 10h9.5M14 6.5l3.5 3.5-3.5 3.5',
  check: `${ring(10, 10, 7.5)}M6.7 10.2 9 12.5l4.3-4.7`,
  alert: 'M10 3 18 17H2zM10 8.5V12M10 14.5h.01',
  close: 'M5 5l10 10M15 5 5 15',
  chevron: 'M7.5 4.5 13 10l-5.5 5.5',
};

export const icon = (name) => h('svg.icon', { viewBox: '0 0 20 20', 'aria-hidden': 'true' }, h('path', { d: PATHS[name] }));
