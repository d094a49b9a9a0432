import { h } from '../dom.js';

/**
 * A table. A column is `{title, cell, look, sort}`: `look` holds any of number, actions and optional
 * (left out on a narrow screen), and `sort` names the API's field to sort by. `key` tells the rows
 * apart, so that the keyboard's focus stays with its row.
 */
export function table(columns, rows, { key, order, onSort } = {}) {
  const shown = columns.filter(Boolean);
  const head = (column) =>
    h('th', { scope: 'col', class: column.look, 'aria-sort': column.sort && column.sort === order?.sort && (order.reverse ? 'descending' : 'ascending') },
      column.sort && onSort
        ? h('button', { type: 'button', onclick: () => onSort(column) }, column.title)
        : h('span', { class: column.look === 'actions' && 'unseen' }, column.title));
  const row = (item) => h('tr', { 'data-key': key && JSON.stringify(key(item)) }, shown.map((column) => h('td', { class: column.look }, column.cell(item))));
  return h('div.scroll', h('table', h('thead', h('tr', shown.map(head))), h('tbody', rows.map(row))));
}
