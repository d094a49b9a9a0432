// The frame around every page: the menu, the broker's alarm, and what went wrong.

import { h, show, slot } from './dom.js';
import { listenForShortcuts, showShortcuts } from './keys.js';
import { beginPage } from './live.js';
import { watchPulse } from './pulse.js';
import { here, href } from './routes.js';
import { sections } from './sections.js';
import { loadVhosts, logOut, session } from './session.js';
import { toggleTheme } from './theme.js';
import { icon } from './ui/icons.js';
import { brand, button, empty, heading, name, notice } from './ui/parts.js';

export function shell(app) {
  const menu = h('nav', { 'aria-label': 'Sections' });
  const alarm = slot();
  const trouble = slot();
  const content = h('div.stack');
  const focusTitle = () => content.querySelector('h1')?.focus({ preventScroll: true });
  const tool = (symbol, label, action) => button('', action, { look: 'quiet', symbol, label });

  app.replaceChildren(h('div.shell',
    button('Skip to the page', focusTitle, { look: 'skip' }),
    h('aside.side', h('div', brand(), menu,
      h('footer', name(session.user.name), tool('keyboard', 'Keyboard shortcuts', showShortcuts), tool('theme', 'Switch between light and dark', toggleTheme), tool('leave', 'Log out', logOut)))),
    h('main', alarm, trouble, content)));

  function report([failure]) {
    const isGone = failure?.status === 404;
    content.hidden = isGone;
    if (isGone) show(trouble, notFound(failure.message));
    else show(trouble, failure && notice('red', failure.status === 0 ? `${failure.message} What you see may be out of date. Trying again…` : failure.message));
  }

  function open() {
    const { parts: [path, ...names], query } = here();
    const section = sections().find((each) => each.path === path);
    document.querySelector('dialog')?.close();
    beginPage(report);
    report([]);
    show(menu, sections().map((each) =>
      h('a', { href: href([each.path]), class: each.apart && 'apart', 'aria-current': each === section && 'page' }, icon(each.symbol), each.label)));
    menu.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest', inline: 'center' });
    content.replaceChildren(slot());
    content.firstChild.append(...page(section, names, query).filter(Boolean));
    watchPulse((overview) => show(alarm, Boolean(overview.alarm) && notice('amber', `Publishers are blocked: ${overview.alarm}`)));
    // The pulse reports whatever keeps this from working.
    loadVhosts().catch(() => {});
    scrollTo(0, 0);
    focusTitle();
  }

  addEventListener('hashchange', open);
  listenForShortcuts();
  open();
}

function page(section, names, query) {
  if (section && names.length === 0) return section.list(query);
  if (names.length === section?.names && !names.includes('')) return section.one(...names);
  return [heading({ title: 'Not found' }), notFound('There is no such page, or it is for administrators only.')];
}

const notFound = (reason) => h('div.card', empty('search', 'Nothing here', reason, h('a.button', { href: href([]) }, 'Go to the overview')));
