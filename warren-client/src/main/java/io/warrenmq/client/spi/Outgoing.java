package io.warrenmq.client.spi;

import io.warrenmq.client.Destination;
import io.warrenmq.client.Message;
import io.warrenmq.client.SendResult;
import io.warrenmq.client.WarrenException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One send, as a transport sees it. Every method is thread-safe, quick and runs no code of the
 * user's, so an I/O thread may call it. Outcomes after the first are ignored.
 */
public interface Outgoing {
  Destination destination();

  /** The message, which has a message id and, in a request, a unique correlation id. */
  Message message();

  /** Whether reaching no queue is a failure. */
  boolean mandatory();

  /** Zero for none. */
  Duration delay();

  @Nullable String orderKey();

  /**
   * The value of {@link io.warrenmq.client.SendOptions#extension}; an unknown one must be refused.
   */
  @Nullable Object extension();

  /**
   * Whether this is a request. The transport then sets the reply address, and calls {@link
   * #replied}.
   */
  boolean expectsReply();

  /** The time left until the client ends this send. */
  Duration remaining();

  /**
   * Whether it has ended, at its deadline for instance, so that the transport should let go of it.
   */
  boolean isDone();

  /**
   * To be called before each write; from then on a missed deadline means that the outcome is
   * unknown.
   *
   * @return false if it has ended and must not be written
   */
  boolean markSent();

  /** The broker has the message. A request goes on to wait for its reply. */
  void confirmed(SendResult.@Nullable Position position);

  /** The reply to this request arrived. */
  void replied(Message reply);

  /**
   * Ends it with a {@code RefusedException}, an {@code UnroutableException}, a {@code
   * NotSentException}, an {@code OutcomeUnknownException} or, for a request whose reply can no
   * longer arrive, a {@code ConnectionException}. Give each send an instance of its own.
   */
  void failed(WarrenException failure);
}
