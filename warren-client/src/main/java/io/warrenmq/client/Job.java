package io.warrenmq.client;

import static java.util.Objects.requireNonNull;

import io.warrenmq.client.spi.Incoming;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One attempt at one delivery. */
final class Job implements Acknowledgment {
  private static final AtomicLong SEQUENCE = new AtomicLong();

  final Dispatcher dispatcher;
  final Feed.Source source;
  final Incoming incoming;
  final Message message;
  final long sequence;
  final long arrivedNanos;
  private final Processor processor;
  private final AtomicBoolean settled = new AtomicBoolean();

  // Guarded by the dispatcher.
  @Nullable Object key;
  boolean holdsTurn;

  // Written by the worker that has the job, before its handler runs.
  @Nullable Object payload;
  boolean inBatch;

  Job(
      Processor processor,
      Dispatcher dispatcher,
      Feed.Source source,
      Incoming incoming,
      long arrivedNanos) {
    this.processor = processor;
    this.dispatcher = dispatcher;
    this.source = source;
    this.incoming = incoming;
    this.arrivedNanos = arrivedNanos;
    message = Headers.restore(incoming.message());
    sequence = SEQUENCE.incrementAndGet();
  }

  /**
   * The attempt after {@code failed}. It converts afresh, as the handler may have changed the
   * payload.
   */
  Job(Job failed) {
    processor = failed.processor;
    dispatcher = failed.dispatcher;
    source = failed.source;
    incoming = failed.incoming;
    arrivedNanos = failed.arrivedNanos;
    sequence = failed.sequence;
    key = failed.key;
    message = Headers.withAttempt(failed.message, failed.attempt() + 1);
  }

  Object payload() {
    return requireNonNull(payload);
  }

  int attempt() {
    return Headers.arrivalOf(message).attempt();
  }

  boolean isRetry() {
    return attempt() > 1;
  }

  boolean isLost() {
    return !source.isLive();
  }

  /** Whether the caller is the one to settle this attempt. */
  boolean claim() {
    return settled.compareAndSet(false, true);
  }

  void reply(@Nullable Object result) {
    processor.reply(this, result);
  }

  /** Acknowledges a job that has been claimed. */
  void done() {
    incoming.ack();
    dispatcher.finished(this);
  }

  @Override
  public void ack() {
    if (claim()) {
      done();
    }
  }

  @Override
  public void fail(Throwable cause) {
    if (claim()) {
      processor.failed(this, cause);
    }
  }

  @Override
  public void park(String reason) {
    if (claim()) {
      processor.park(this, reason);
    }
  }

  @Override
  public void requeue() {
    if (claim()) {
      processor.requeue(this);
    }
  }
}
