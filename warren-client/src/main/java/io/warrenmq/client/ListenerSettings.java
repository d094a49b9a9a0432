package io.warrenmq.client;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The choices that a {@link ListenerBuilder} gathers. A listener takes a copy. */
final class ListenerSettings {
  final List<Queue> queues;
  List<Declarable> topology = List.of();
  MessageConverter converter;
  int concurrency = 1;
  int prefetch;
  int batchSize = 1;
  Duration batchWait = Duration.ZERO;
  RetryPolicy retry = RetryPolicy.defaults();
  @Nullable Executor executor;
  @Nullable Destination replyTo;
  boolean ordered;

  /** From a payload, as the handler gets it, to its key. */
  @Nullable Function<Object, @Nullable Object> orderKey;

  ListenerSettings(List<Queue> queues, MessageConverter converter) {
    if (queues.isEmpty()) {
      throw new IllegalArgumentException("A listener needs at least one queue");
    }
    this.queues = queues;
    this.converter = converter;
  }

  /** Unless it is set, enough to keep every handler busy. */
  int effectivePrefetch() {
    return prefetch > 0
        ? prefetch
        : Math.clamp(2L * concurrency * batchSize, Limits.PREFETCH, Limits.MAX_PREFETCH);
  }

  ListenerSettings copy() {
    ListenerSettings copy = new ListenerSettings(queues, converter);
    copy.topology = topology;
    copy.concurrency = concurrency;
    copy.prefetch = prefetch;
    copy.retry = retry;
    copy.executor = executor;
    copy.replyTo = replyTo;
    copy.ordered = ordered;
    copy.orderKey = orderKey;
    return copy;
  }
}
