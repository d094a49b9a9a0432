// A live list that the broker searches, sorts and pages, so that its length costs the browser nothing.

import { get } from '../api.js';
import { h, show, slot } from '../dom.js';
import { count, plural } from '../format.js';
import { watch } from '../live.js';
import { here, remember } from '../routes.js';
import { session, severalVhosts } from '../session.js';
import { options } from './form.js';
import { icon } from './icons.js';
import { button, card, empty, muted, name } from './parts.js';
import { table } from './table.js';

const PAGE_SIZE = 50;
const TYPING_PAUSE_MILLIS = 80;

export function searchBox(label, value, onSearch) {
  let timer;
  const oninput = ({ target }) => {
    clearTimeout(timer);
    timer = setTimeout(() => target.isConnected && onSearch(target.value), TYPING_PAUSE_MILLIS);
  };
  return h('div.search', icon('search'), h('input', { type: 'search', placeholder: label, 'aria-label': label, value, spellcheck: 'false', oninput }), h('kbd', { 'aria-hidden': 'true' }, '/'));
}

/** The choice of a virtual host, if there is one to make. `first` goes before the hosts. */
export const vhostChoice = (value, onChoice, first = []) =>
  severalVhosts() && h('select', { 'aria-label': 'Virtual host', onchange: ({ target }) => onChoice(target.value) }, options([...first, ...session.vhosts], value));

export const vhostColumn = (vhostOf = (row) => row.vhost) =>
  severalVhosts() && { title: 'Virtual host', look: 'optional', cell: (row) => muted(name(vhostOf(row))) };

/** Fetches a page; if the list has shrunk so that it is gone, the first. */
async function fetchPage(path, query) {
  const answer = await get(path, query).catch((failure) => (failure.status === 400 && query.page > 1 ? undefined : Promise.reject(failure)));
  return query.page > 1 && !answer?.items.length ? fetchPage(path, { ...query, page: 1 }) : answer;
}

function pager({ items, page, page_size: size, page_count: pages, filtered_count: total }, noun, turnTo) {
  const first = (page - 1) * size + 1;
  const turn = (text, to) => button(text, () => turnTo(to), { look: 'small', disabled: to < 1 || to > pages });
  return h('footer',
    h('span', pages > 1 && `${count(first)}–${count(first + items.length - 1)} of `, plural(total, noun)),
    pages > 1 && h('div.row', turn('Previous', page - 1), turn('Next', page + 1)));
}

/**
 * `resource` is the API's list and `none` what to show if it is empty. `byVhost` offers a choice of
 * virtual host, and `extend` may add to the rows of a page before they are shown.
 */
export function list({ resource, noun, columns, key, none, sort = 'name', byVhost = false, extend = (rows) => rows, everyMillis }) {
  const state = { sort, ...here().query };
  const rows = slot();

  const update = watch(async () => {
    const query = { page: Number(state.page) || 1, page_size: PAGE_SIZE, name: state.name, sort: state.sort, sort_reverse: state.reverse };
    const answer = await fetchPage([resource, (byVhost && state.vhost) || undefined], query);
    return { ...answer, items: await extend(answer.items) };
  }, draw, everyMillis);

  function change(changes) {
    Object.assign(state, { page: undefined }, changes);
    remember({ page: undefined, ...changes });
    update();
  }

  function onSort(column) {
    // Of numbers, people look for the largest first.
    const reverse = column.sort === state.sort ? !state.reverse : column.look?.includes('number');
    change({ sort: column.sort, reverse: reverse ? 'true' : undefined });
  }

  function draw(answer) {
    if (answer.items.length) show(rows, table(columns, answer.items, { key, order: state, onSort }), pager(answer, noun, (page) => change({ page })));
    else show(rows, state.name ? empty('search', `No ${noun} matches`, ['Nothing here has “', name(state.name), '” in its name.']) : none());
  }

  return h('section.card',
    h('header', h('div.row.filters',
      searchBox(`Search ${noun}s`, state.name, (text) => change({ name: text })),
      byVhost && vhostChoice(state.vhost, (vhost) => change({ vhost }), [['', 'All virtual hosts']]))),
    rows);
}

/** A card with a short live list that belongs to something else, such as a queue's bindings. */
export function sublist({ title, aside, path, noun, columns, key, none }) {
  const rows = slot();
  let page = 1;
  const update = watch(() => fetchPage(path, { page, page_size: 10 }), (answer) => {
    const turnTo = (next) => {
      page = next;
      update();
    };
    show(rows, answer.items.length ? [table(columns, answer.items, { key }), answer.page_count > 1 && pager(answer, noun, turnTo)] : h('p.padded.muted', none));
  });
  return card(title, aside, rows);
}
