// Numbers, sizes and times as people read them.

const whole = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });
const tenths = new Intl.NumberFormat('en', { maximumFractionDigits: 1 });
const brief = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

export const count = (value) => whole.format(value ?? 0);
export const rate = (value) => (value < 10 ? tenths : whole).format(value ?? 0);
export const compact = (value) => brief.format(value);
export const plural = (value, noun) => `${count(value)} ${noun}${value === 1 ? '' : 's'}`;

export function bytes(value = 0) {
  const units = ['B', 'KiB', 'MiB', 'GiB', 'TiB'];
  const power = Math.min(Math.floor(Math.log2(Math.max(value, 1)) / 10), units.length - 1);
  return `${tenths.format(value / 1024 ** power)} ${units[power]}`;
}

export function duration(millis) {
  const [unit, size] = [['day', 86_400_000], ['hour', 3_600_000], ['minute', 60_000]].find(([, size]) => millis >= size) ?? ['second', 1000];
  return plural(Math.max(Math.floor(millis / size), 0), unit);
}

export const clock = (millis) => new Date(millis).toLocaleTimeString('en-GB');
export const moment = (millis) => new Date(millis).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'medium' });

/** The value of an argument or a header. */
export const plain = (value) => (typeof value === 'string' ? value : JSON.stringify(value));
