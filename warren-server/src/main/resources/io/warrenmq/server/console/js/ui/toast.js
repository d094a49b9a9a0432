import { button, notice } from './parts.js';

const SHOWN_MILLIS = 5000;

/** Says how an action ended. Bad news stays until it is dismissed or replaced. */
export function toast(text, tone = 'green') {
  const dismiss = () => shown.remove();
  const shown = notice(tone, text, button('', dismiss, { look: 'quiet small', symbol: 'close', label: 'Dismiss' }));
  document.getElementById('toasts').replaceChildren(shown);
  if (tone === 'green') setTimeout(dismiss, SHOWN_MILLIS);
}
