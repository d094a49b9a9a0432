package io.warrenmq.client.spi;

import io.warrenmq.client.Declarable;
import io.warrenmq.client.Destination;
import io.warrenmq.client.Queue;
import io.warrenmq.client.QueueInfo;
import java.util.Optional;

/**
 * Moves messages and declares, on one kind of broker, and reconnects by itself. Conversion,
 * deadlines, retries, parking, dispatch and observations happen above it.
 *
 * <p>Retries and replays are sends to {@link Destination#queue}, the former with a delay. Parking
 * declares a queue and sends to it. Listing and replaying use {@link #pull}.
 *
 * <p>Thread-safe. Calls other than {@link #send} may block for {@link TransportSettings#timeout},
 * and throw a {@link io.warrenmq.client.WarrenException}. What the broker cannot do is an {@link
 * io.warrenmq.client.UnsupportedFeatureException}.
 */
public interface Transport {
  /**
   * Starts a send without blocking, and reports its outcome to {@code outgoing}; throwing a {@code
   * WarrenException} fails it too. The client bounds the sends in flight and ends each at its
   * deadline.
   */
  void send(Outgoing outgoing);

  /** Where the reply to a received request goes, given its {@link Message#replyTo}. */
  Destination replyDestination(String replyTo);

  /** Declares one thing. The client has declared the ends of a binding before the binding. */
  void declare(Declarable declarable);

  /** Deletes an exchange or a queue, or removes a binding. What is missing is no error. */
  void delete(Declarable declarable);

  /** Drops a queue's ready messages and returns their number. */
  long purge(Queue queue);

  /** A queue's counts, or nothing if it does not exist. */
  Optional<QueueInfo> info(Queue queue);

  /**
   * Starts deliveries from a declared queue. After {@link Subscriber#lost} the client closes the
   * subscription and subscribes again.
   *
   * @param prefetch the most deliveries that may be unsettled at once
   * @param ordered whether the listener depends on the order of deliveries
   */
  Subscription subscribe(Queue queue, int prefetch, boolean ordered, Subscriber subscriber);

  /** Opens a queue for taking messages one at a time. */
  Puller pull(Queue queue);

  /** Opens a dedicated link for {@code invoke}, {@code execute} or a transaction. */
  Session openSession(boolean transactional);

  /** Why sends cannot get through just now, such as a lost connection or an alarm. Never blocks. */
  Optional<String> problem();

  /**
   * An object of the transport's own, such as its connection factory, if it has one of this type.
   */
  <T> Optional<T> unwrap(Class<T> type);

  /** Releases every connection and thread, within a few seconds even if the broker is silent. */
  void close();
}
