// Small pieces that every page is made of.

import { h } from '../dom.js';
import { count, plain, rate } from '../format.js';
import { href } from '../routes.js';
import { icon } from './icons.js';

export const DEFAULT_EXCHANGE = 'amq.default';

export const name = (text) => h('span.name', text);
export const muted = (...content) => h('span.muted', content);
export const badge = (text, tone = 'grey') => h('span.badge', { class: tone }, text);
export const queueLink = (vhost, queue) => h('a.name', { href: href(['queues', vhost, queue]) }, queue);
export const exchangeName = (exchange) => exchange || '(default)';
export const exchangeLink = (vhost, exchange) => h('a.name', { href: href(['exchanges', vhost, exchange || DEFAULT_EXCHANGE]) }, exchangeName(exchange));
export const connectionLink = (connection, text = connection) => h('a.name', { href: href(['connections', connection]) }, text);
export const amount = (value) => h('span', { class: value ? '' : 'zero' }, count(value));
export const perSecond = (value) => h('span', { class: value ? '' : 'zero' }, `${rate(value)}/s`);

/** `look` holds any of primary, red, small and quiet. */
export function button(text, onclick, { look, symbol, label, disabled } = {}) {
  // Unlike `disabled`, aria-disabled lets the button keep the keyboard's focus.
  const attributes = { type: 'button', class: look, 'aria-label': label, title: label, 'aria-disabled': disabled && 'true' };
  return h('button.button', { ...attributes, onclick: disabled ? undefined : onclick }, symbol && icon(symbol), text);
}

/** A page's title. `back` is the label and the section of the list that it belongs to. */
export function heading({ title, back, about, actions }) {
  document.title = `${title} · Warren`;
  return h('header.heading',
    h('div', back && h('a.back', { href: href([back[1]]) }, back[0]), h('h1.name', { tabindex: -1 }, title), about && h('div.row.muted', about)),
    h('div.row', actions));
}

export const card = (title, aside, ...content) => h('section.card', { 'aria-label': title }, h('header', h('h2', title), aside), content);

export const empty = (symbol, title, advice, action) => h('div.empty', icon(symbol), h('h3', title), h('p', advice), action);

export const notice = (tone, text, action) => h('div.notice', { class: tone, role: tone === 'red' && 'alert' }, icon(tone === 'green' ? 'check' : 'alert'), h('p', text), action);

/** A row of headline numbers, each `{label, value, unit, tone}`. */
export const figures = (items) =>
  h('dl.card.figures', items.map(({ label, value, unit, tone }) => h('div', h('dt', label), h('dd', { class: tone }, value, unit && h('small', unit)))));

/** Pairs of a label and a value; those without a value are left out. */
export const facts = (pairs) =>
  h('dl.facts', pairs.filter(([, value]) => value !== undefined && value !== null).map(([label, value]) => [h('dt', name(label)), h('dd', value)]));

/** Arguments or headers, as pairs for `facts`. */
export const pairsOf = (table) => Object.entries(table ?? {}).map(([key, value]) => [key, h('code', plain(value))]);

export const brand = () => h('div.brand', h('img', { src: 'icon.svg', alt: '', width: 28, height: 28 }), 'Warren');
