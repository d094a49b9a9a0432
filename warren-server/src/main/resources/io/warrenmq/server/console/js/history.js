// The broker gives the present only, so the console remembers the last minutes for its charts.

const KEPT_SECONDS = 300;
const GAP_SECONDS = 15;

export class History {
  #samples = [];

  /** Adds the rates and depths of a queue or of the whole broker. */
  add(stats, depths) {
    const seconds = Date.now() / 1000;
    const last = this.#samples.at(-1);
    // No line is drawn through a time in which the tab was hidden or the broker away.
    if (last && seconds - last.seconds > GAP_SECONDS) this.#samples.push({ seconds: last.seconds + 1 });
    this.#samples.push({ seconds, ...ratesOf(stats), ready: depths.messages_ready, unacknowledged: depths.messages_unacknowledged });
    this.#samples = this.#samples.filter((sample) => sample.seconds > seconds - KEPT_SECONDS && sample.seconds <= seconds);
  }

  /** The times, and then the values of each field. */
  columns(fields) {
    return ['seconds', ...fields].map((field) => this.#samples.map((sample) => sample[field] ?? null));
  }
}

export const ratesOf = (stats) => ({
  published: stats?.publish_details?.rate ?? 0,
  delivered: stats?.deliver_get_details?.rate ?? 0,
  redelivered: stats?.redeliver_details?.rate ?? 0,
});
