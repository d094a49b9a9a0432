// Keeps the open page up to date, and stops when the user leaves it or hides the tab.

export const OFTEN = 2000;
export const SELDOM = 10_000;
export const NEVER = 0;

let page = { watchers: [], closing: new AbortController(), report() {} };

/** Ends the last page's updates. `report` is given the new page's failures after every update. */
export function beginPage(report) {
  page.closing.abort();
  page = { watchers: [], closing: new AbortController(), report };
}

/** Aborted when the user leaves the page. */
export const pageSignal = () => page.closing.signal;

/**
 * Calls `draw` with what `load` gives: now, after every change that the user makes and, unless
 * `everyMillis` is NEVER, at intervals. Returns a function that does so at once.
 */
export function watch(load, draw, everyMillis = OFTEN) {
  const { watchers, closing, report } = page;
  const watcher = { update, failure: undefined };
  let latest = 0;
  let timer;

  async function update() {
    const turn = ++latest;
    // A slow answer to an earlier search must not replace a later one.
    const overtaken = () => turn !== latest || closing.signal.aborted;
    clearTimeout(timer);
    try {
      const data = await load();
      if (overtaken()) return;
      draw(data);
      watcher.failure = undefined;
    } catch (failure) {
      if (overtaken()) return;
      watcher.failure = failure;
    }
    report(watchers.map((each) => each.failure).filter(Boolean));
    if (watcher.failure) schedule(OFTEN);
    else if (everyMillis !== NEVER) schedule(everyMillis);
  }

  function schedule(millis) {
    timer = setTimeout(() => (document.hidden ? schedule(OFTEN) : update()), millis);
  }

  closing.signal.addEventListener('abort', () => clearTimeout(timer));
  watchers.push(watcher);
  update();
  return update;
}

export const refresh = () => page.watchers.forEach((watcher) => watcher.update());
