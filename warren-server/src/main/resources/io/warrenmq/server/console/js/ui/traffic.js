import { h } from '../dom.js';
import { count, rate } from '../format.js';
import { ratesOf } from '../history.js';
import { chart } from './chart.js';

const RATES = [
  { field: 'published', label: 'Published', tone: 'green' },
  { field: 'delivered', label: 'Delivered', tone: 'blue' },
  { field: 'redelivered', label: 'Redelivered', tone: 'red' },
];
const DEPTHS = [
  { field: 'ready', label: 'Ready', tone: 'violet' },
  { field: 'unacknowledged', label: 'Unacknowledged', tone: 'amber' },
];

/** The charts of rates and depths. Returns the element, and a function that draws `history`. */
export function trafficCharts(history) {
  const rates = chart('Rates', RATES, (value) => `${rate(value)}/s`);
  const depths = chart('Depth', DEPTHS, count);
  const columns = (series) => history.columns(series.map(({ field }) => field));
  function draw() {
    rates.draw(columns(RATES));
    depths.draw(columns(DEPTHS));
  }
  return { element: h('div.pair', rates.element, depths.element), draw };
}

/** The same in numbers, for `figures`. */
export const trafficFigures = (stats, depths) => [
  { label: 'Published', value: rate(ratesOf(stats).published), unit: '/s' },
  { label: 'Delivered', value: rate(ratesOf(stats).delivered), unit: '/s' },
  { label: 'Ready', value: count(depths.messages_ready) },
  { label: 'Unacknowledged', value: count(depths.messages_unacknowledged) },
];
