// Keyboard shortcuts. Everything also works with Tab, Enter and Escape.

import { h } from './dom.js';
import { go } from './routes.js';
import { sections } from './sections.js';
import { modal } from './ui/dialog.js';
import { button } from './ui/parts.js';

export function listenForShortcuts() {
  let previous;
  addEventListener('keydown', (event) => {
    const leader = previous;
    previous = undefined;
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector('dialog[open]')) return;
    const action = actionFor(event, leader);
    if (action) {
      event.preventDefault();
      action();
    } else if (!isTyping(event.target)) {
      previous = event.key;
    }
  });
}

const isTyping = (target) => target.matches('input, textarea, select');

function actionFor({ key, target }, leader) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  if (step && target.matches('.search input, tbody a, tbody button')) return () => moveInRows(target, step);
  if (isTyping(target)) return undefined;
  if (key === '?') return showShortcuts;
  if (key === '/') return () => document.querySelector('.search input')?.select();
  const section = leader === 'g' && sections().find((each) => each.key === key);
  return section ? () => go(section.path) : undefined;
}

function moveInRows(from, step) {
  const card = from.closest('.card');
  const rows = [...card.querySelectorAll('tbody tr')];
  const row = rows[rows.indexOf(from.closest('tr')) + step];
  (row?.querySelector('a, button') ?? (step < 0 ? card.querySelector('.search input') : undefined))?.focus();
}

export function showShortcuts() {
  const shortcuts = [
    [['/'], 'Search the list'],
    [['↓', '↑'], 'Move from the search through the rows'],
    ...sections().map(({ key, label }) => [['g', key], label]),
    [['?'], 'These shortcuts'],
  ];
  modal('Keyboard shortcuts', (close) => [
    h('dl.facts', shortcuts.map(([keys, meaning]) => [h('dt.row', keys.map((key) => h('kbd', key))), h('dd', meaning)])),
    h('footer', button('Close', close)),
  ]);
}
