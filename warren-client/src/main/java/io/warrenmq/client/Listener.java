package io.warrenmq.client;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/**
 * A running listener. Thread-safe. It comes back by itself after a lost connection or a cancel by
 * the broker, and is unhealthy until then. Every message is handled at least once.
 */
public final class Listener implements AutoCloseable {
  private static final Duration CLOSE_GRACE = Duration.ofSeconds(2);

  private final Core core;
  private final Dispatcher dispatcher;
  private final List<Feed> feeds;
  private final AtomicBoolean closing = new AtomicBoolean();
  private final CompletableFuture<Boolean> closed = new CompletableFuture<>();

  private Listener(Core core, ListenerSettings settings, Processor processor) {
    this.core = core;
    dispatcher = new Dispatcher(core.threads, settings, processor);
    feeds =
        settings.queues.stream().map(queue -> new Feed(core, settings, queue, dispatcher)).toList();
  }

  static Listener start(Core core, ListenerSettings settings, Processor processor) {
    core.topology.declare(
        Stream.concat(settings.topology.stream(), settings.queues.stream()).toList());
    Listener listener = new Listener(core, settings, processor);
    core.register(listener);
    try {
      listener.feeds.forEach(Feed::subscribe);
    } catch (RuntimeException e) {
      listener.close();
      throw e;
    }
    listener.dispatcher.resume();
    return listener;
  }

  /**
   * Starts no more handlers, and hands back the prefetched messages. It keeps them if it is ordered
   * or its queue is auto-deleted, as leaving would break the order or delete the queue.
   */
  public void pause() {
    dispatcher.pause();
    feeds.forEach(Feed::pause);
  }

  /** Undoes {@link #pause}. */
  public void resume() {
    if (closing.get()) {
      throw new IllegalStateException("The listener is closed");
    }
    feeds.forEach(Feed::resume);
    dispatcher.resume();
  }

  public boolean isPaused() {
    return dispatcher.isPaused();
  }

  /** Unhealthy while one of its queues is not consumed, other than by a pause. Never blocks. */
  public Health health() {
    return new Health(
        closing.get()
            ? List.of("the listener is closed")
            : feeds.stream().flatMap(feed -> feed.problem().stream()).toList());
  }

  /**
   * Hands back what has not started, and waits, up to the close timeout, until running handlers
   * have finished and their messages are acknowledged. Called from a handler or a callback, it
   * returns at once and closes behind it.
   */
  @Override
  public void close() {
    stopTaking();
    Deadline deadline = Deadline.after(core.closeTimeout);
    if (Threads.inCallback()) {
      closeInBackground(core.threads, deadline);
    } else {
      closeAll(List.of(this), core.threads, deadline);
    }
  }

  void stopTaking() {
    dispatcher.stop();
  }

  /** Side by side and on other threads, so that a silent broker cannot stretch the wait. */
  static void closeAll(List<Listener> listeners, Threads threads, Deadline deadline) {
    listeners.forEach(listener -> listener.closeInBackground(threads, deadline));
    new Deadline(deadline.nanos() + CLOSE_GRACE.toNanos())
        .await(() -> listeners.stream().allMatch(listener -> listener.closed.isDone()));
  }

  /** They went with this listener, and a reconnect must not bring them back to fill up unread. */
  private void forgetAutoDeletedQueues() {
    List<Queue> heard =
        core.listeners.stream()
            .flatMap(other -> other.feeds.stream())
            .map(feed -> feed.queue)
            .toList();
    feeds.stream()
        .map(feed -> feed.queue)
        .filter(queue -> queue.autoDelete() && !heard.contains(queue))
        .forEach(core.topology::forget);
  }

  private void closeInBackground(Threads threads, Deadline deadline) {
    if (closing.compareAndSet(false, true)) {
      threads.pool.execute(() -> {
        try {
          feeds.forEach(Feed::pause);
          deadline.await(dispatcher::isIdle);
          feeds.forEach(Feed::close);
        } finally {
          core.listeners.remove(this);
          forgetAutoDeletedQueues();
          closed.complete(true);
        }
      });
    }
  }
}
