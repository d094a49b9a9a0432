package io.warrenmq.client;

import static java.util.Objects.requireNonNull;

import io.warrenmq.client.spi.Incoming;
import io.warrenmq.client.spi.Subscriber;
import io.warrenmq.client.spi.Subscription;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps one queue of a listener subscribed. */
final class Feed {
  private static final Logger LOG = LoggerFactory.getLogger(Feed.class);
  private static final Duration FIRST_WAIT = Duration.ofMillis(50);
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(2);

  final Queue queue;
  final Parking parking;
  private final Core core;
  private final ListenerSettings settings;
  private final Dispatcher dispatcher;
  private volatile @Nullable String problem;
  private volatile boolean closed;

  private final ReentrantLock lock = new ReentrantLock();
  private @Nullable Subscription subscription;
  private @Nullable Source source;
  private boolean paused;

  Feed(Core core, ListenerSettings settings, Queue queue, Dispatcher dispatcher) {
    this.core = core;
    this.settings = settings;
    this.queue = core.topology.known(queue);
    this.dispatcher = dispatcher;
    parking = new Parking(core, queue);
  }

  Optional<String> problem() {
    return Optional.ofNullable(problem)
        .map(reason -> "not consuming from queue '" + queue.name() + "': " + reason);
  }

  void subscribe() {
    locked(() -> {
      Source next = new Source();
      subscription =
          core.transport.subscribe(queue, settings.effectivePrefetch(), settings.ordered, next);
      source = next;
    });
  }

  void pause() {
    if (settings.ordered || queue.autoDelete()) {
      return;
    }
    locked(() -> {
      if (!paused) {
        paused = true;
        onSubscription(Subscription::pause);
        dispatcher.takeUnstarted(this).forEach(job -> job.incoming.release());
      }
    });
  }

  void resume() {
    locked(() -> {
      if (paused) {
        paused = false;
        onSubscription(Subscription::resume);
      }
    });
  }

  void close() {
    closed = true;
    locked(this::unsubscribe);
  }

  private void onSubscription(Consumer<Subscription> action) {
    if (subscription != null && source != null) {
      try {
        action.accept(subscription);
      } catch (WarrenException e) {
        source.lost(String.valueOf(e.getMessage()));
      }
    }
  }

  private void unsubscribe() {
    if (subscription != null && source != null) {
      source.live.set(false);
      Threads.guarded(subscription::close);
    }
    subscription = null;
  }

  private void recoverAfter(Duration wait) {
    core.threads.scheduleBlocking(wait, () -> locked(() -> recover(wait)));
  }

  private void recover(Duration waited) {
    Duration doubled = waited.multipliedBy(2);
    Duration next = doubled.compareTo(LONGEST_WAIT) < 0 ? doubled : LONGEST_WAIT;
    unsubscribe();
    if (closed || dispatcher.isStopped()) {
      return;
    }
    if (paused) {
      recoverAfter(next);
      return;
    }
    try {
      core.topology.restore(queue);
      subscribe();
      problem = null;
      // It may have been lost again already, and then that report must stand.
      if (!requireNonNull(source).live.get()) {
        problem = "the subscription was lost again";
      }
      LOG.info("Consuming from queue '{}' again", queue.name());
    } catch (RuntimeException e) {
      problem = String.valueOf(e.getMessage());
      recoverAfter(next);
    }
  }

  private void locked(Runnable action) {
    lock.lock();
    try {
      action.run();
    } finally {
      lock.unlock();
    }
  }

  /** The life of one subscription. When that ends, its deliveries are the broker's again. */
  final class Source implements Subscriber {
    private final AtomicBoolean live = new AtomicBoolean(true);

    Feed feed() {
      return Feed.this;
    }

    boolean isLive() {
      return live.get();
    }

    @Override
    public void deliver(List<Incoming> deliveries) {
      dispatcher.add(this, deliveries);
    }

    @Override
    public void lost(String reason) {
      if (live.compareAndSet(true, false) && !closed) {
        problem = reason;
        LOG.warn("Stopped consuming from queue '{}', and will try again: {}", queue.name(), reason);
        dispatcher.dropLost();
        recoverAfter(FIRST_WAIT);
      }
    }
  }
}
