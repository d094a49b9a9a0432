import uPlot from '../../lib/uplot/1.6.30/dist/uPlot.esm.js';
import { h, show } from '../dom.js';
import { clock, compact } from '../format.js';
import { pageSignal } from '../live.js';
import { card } from './parts.js';

const MIN_SECONDS = 30;

/**
 * A card with a chart over time, of series given as `{label, tone}`. Returns the element and
 * `draw([seconds, ...values])`. The legend gives the latest values, or those under the pointer.
 */
export function chart(title, series, format) {
  const legend = h('div.legend');
  const area = h('div.plot', { role: 'img', 'aria-label': `${title}: a chart of the last minutes` });
  // A canvas knows nothing of CSS, so each drawing asks the page for the theme's colours.
  const ofArea = (property) => () => getComputedStyle(area)[property];
  const colour = (index) => getComputedStyle(legend.querySelectorAll('i')[index]).color;

  function label(data, at) {
    show(legend, series.map(({ label, tone }, index) => {
      const value = data[index + 1]?.at(at);
      return h('span', h('i', { class: tone }), label, ' ', h('b', typeof value === 'number' ? format(value) : '–'));
    }));
  }

  const axis = { stroke: ofArea('color'), font: `11px ${getComputedStyle(document.body).fontFamily}`, ticks: { show: false } };
  label([], -1);
  const plot = new uPlot({
    width: 0,
    height: 0,
    legend: { show: false },
    cursor: { y: false, drag: { x: false, y: false }, points: { show: false } },
    padding: [10, 24, 0, 0],
    scales: {
      x: { range: ({ data: [times] }) => (times.length ? [Math.min(times[0], times.at(-1) - MIN_SECONDS), times.at(-1)] : [null, null]) },
      y: { range: (_, least, most) => [0, Math.max(most * 1.15, 4)] },
    },
    axes: [
      { ...axis, size: 30, space: 90, grid: { show: false }, values: (_, ticks) => ticks.map((seconds) => clock(seconds * 1000)) },
      { ...axis, size: 50, space: 34, grid: { stroke: ofArea('borderTopColor'), width: 1 }, values: (_, ticks) => ticks.map(compact) },
    ],
    series: [{}, ...series.map((_, index) => ({
      width: 1.75,
      stroke: () => colour(index),
      fill: () => colour(index).replace('rgb(', 'rgba(').replace(')', ', 0.07)'),
      points: { show: false },
    }))],
    hooks: { setCursor: [({ data, cursor }) => label(data, cursor.idx ?? -1)] },
  }, [[], ...series.map(() => [])], area);

  const resizing = new ResizeObserver(() => plot.setSize({ width: area.clientWidth, height: area.clientHeight }));
  resizing.observe(area);
  addEventListener('themechange', () => plot.redraw(), { signal: pageSignal() });
  pageSignal().addEventListener('abort', () => {
    resizing.disconnect();
    plot.destroy();
  });

  function draw(data) {
    plot.setData(data);
    label(data, plot.cursor.idx ?? -1);
  }

  return { element: card(title, legend, area), draw };
}
