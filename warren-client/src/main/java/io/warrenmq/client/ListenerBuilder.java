package io.warrenmq.client;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sets up a listener, on one thread. {@link #handle}, {@link #reply}, {@link #handleBatches} or
 * {@link #handleManually} declares its topology, starts it and returns once it consumes.
 *
 * @param <T> what the handler gets
 */
public final class ListenerBuilder<T> {
  private final Core core;
  private final ListenerSettings settings;
  private final BiFunction<Message, MessageConverter, T> reader;

  ListenerBuilder(
      Core core, ListenerSettings settings, BiFunction<Message, MessageConverter, T> reader) {
    this.core = core;
    this.settings = settings;
    this.reader = reader;
  }

  /** More topology, such as the queues' bindings, to declare before consuming. */
  public ListenerBuilder<T> declare(Declarable... topology) {
    settings.topology = Stream.concat(settings.topology.stream(), Stream.of(topology)).toList();
    return this;
  }

  /** How many handlers may run at once: 1 unless set. */
  public ListenerBuilder<T> concurrency(int handlers) {
    settings.concurrency = Limits.checkRange("concurrency", handlers, 1, Limits.MAX_PREFETCH);
    return this;
  }

  /**
   * The most unacknowledged messages from each queue. Unless set: 250, or twice what all handlers
   * take at once.
   */
  public ListenerBuilder<T> prefetch(int messages) {
    settings.prefetch = Limits.checkRange("prefetch", messages, 1, Limits.MAX_PREFETCH);
    return this;
  }

  public ListenerBuilder<T> retry(RetryPolicy policy) {
    settings.retry = policy;
    return this;
  }

  public ListenerBuilder<T> converter(MessageConverter converter) {
    settings.converter = converter;
    return this;
  }

  /**
   * Runs handlers on this executor, which may use virtual threads. It stays the caller's to shut
   * down.
   */
  public ListenerBuilder<T> executor(Executor executor) {
    settings.executor = executor;
    return this;
  }

  /** Where {@link #reply} sends the result for a message that has no reply address. */
  public ListenerBuilder<T> replyTo(Destination destination) {
    settings.replyTo = destination;
    return this;
  }

  /**
   * Handles all messages in their order. One that fails is retried in place while the rest wait.
   */
  public ListenerBuilder<T> ordered() {
    settings.ordered = true;
    settings.orderKey = null;
    return this;
  }

  /**
   * Handles messages with equal keys in their order, and others alongside. One that fails holds up
   * only its key.
   */
  @SuppressWarnings("unchecked") // The payloads come from this builder's reader.
  public ListenerBuilder<T> orderedBy(Function<? super T, ? extends @Nullable Object> key) {
    settings.ordered = true;
    settings.orderKey = payload -> key.apply((T) payload);
    return this;
  }

  /** Gives the handler the message, with its headers, beside the payload. */
  public ListenerBuilder<Received<T>> withMessage() {
    ListenerSettings copy = settings.copy();
    Function<Object, @Nullable Object> key = settings.orderKey;
    if (key != null) {
      copy.orderKey = received -> key.apply(((Received<?>) received).payload());
    }
    return new ListenerBuilder<>(
        core,
        copy,
        (message, converter) -> new Received<>(reader.apply(message, converter), message));
  }

  /** Starts a listener that acknowledges each message when the handler returns. */
  public Listener handle(Handler<? super T> handler) {
    return start(
        settings.copy(),
        false,
        jobs -> {
          handler.handle(payload(jobs.getFirst()));
          jobs.getFirst().ack();
        });
  }

  /**
   * Starts a listener that sends each result to the message's reply address, and acknowledges once
   * that is confirmed.
   */
  public Listener reply(Responder<? super T> responder) {
    return start(
        settings.copy(),
        true,
        jobs -> jobs.getFirst().reply(responder.respond(payload(jobs.getFirst()))));
  }

  /**
   * Starts a listener that handles up to {@code size} messages at once, and waits up to {@code
   * maxWait} to fill a batch. If a batch fails, each of its messages is tried again alone.
   */
  public Listener handleBatches(int size, Duration maxWait, Handler<? super List<T>> handler) {
    ListenerSettings copy = settings.copy();
    copy.batchSize =
        Limits.checkRange(
            "batch size", size, 1, copy.prefetch > 0 ? copy.prefetch : Limits.MAX_PREFETCH);
    copy.batchWait = Limits.checkDuration("wait for a batch", maxWait);
    if (copy.orderKey != null) {
      throw new IllegalStateException(
          "Batches cannot be ordered by key; ordered() keeps all of them in order");
    }
    return start(
        copy,
        false,
        jobs -> {
          handler.handle(jobs.stream().map(this::payload).toList());
          jobs.forEach(Job::ack);
        });
  }

  /** Starts a listener whose handler settles each message itself, then or later. */
  public Listener handleManually(ManualHandler<? super T> handler) {
    return start(
        settings.copy(), false, jobs -> handler.handle(payload(jobs.getFirst()), jobs.getFirst()));
  }

  private Listener start(ListenerSettings chosen, boolean replies, Handler<List<Job>> action) {
    return Listener.start(
        core,
        chosen,
        new Processor(
            core, chosen, message -> reader.apply(message, chosen.converter), replies, action));
  }

  @SuppressWarnings("unchecked") // The payloads come from this builder's reader.
  private T payload(Job job) {
    return (T) job.payload();
  }
}
