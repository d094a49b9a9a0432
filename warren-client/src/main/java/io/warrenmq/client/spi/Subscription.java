package io.warrenmq.client.spi;

/**
 * A flow of deliveries from one queue. Settling them never blocks. One thread at a time calls these
 * methods.
 */
public interface Subscription {
  /** Returns once no more deliveries will come. The earlier ones can still be settled. */
  void pause();

  /** Undoes {@link #pause}. */
  void resume();

  /** Gets the acknowledgements made so far to the broker, and hands back all that is unsettled. */
  void close();
}
