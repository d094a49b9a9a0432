package io.warrenmq.client.spi;

import java.time.Duration;
import java.util.Optional;

/** Takes messages from one queue, for one thread. Any number of them may be unsettled at once. */
public interface Puller extends AutoCloseable {
  /**
   * The next message, waiting up to this long for one. With zero it still gets one that is ready.
   */
  Optional<Incoming> next(Duration timeout);

  /** Gets the acknowledgements made so far to the broker, and hands back all that is unsettled. */
  @Override
  void close();
}
