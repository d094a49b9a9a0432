// The broker's overview, fetched on every page, so that an alarm is never missed and the charts
// have a past when the user comes back to them.

import { get } from './api.js';
import { History } from './history.js';
import { pageSignal, watch } from './live.js';

export const brokerHistory = new History();

export const onPulse = (listener) => addEventListener('pulse', ({ detail }) => listener(detail), { signal: pageSignal() });

export function watchPulse(listener) {
  onPulse(listener);
  watch(() => get(['overview']), (overview) => {
    brokerHistory.add(overview.message_stats, overview.queue_totals);
    dispatchEvent(new CustomEvent('pulse', { detail: overview }));
  });
}
