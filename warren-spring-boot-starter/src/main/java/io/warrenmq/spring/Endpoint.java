package io.warrenmq.spring;

import io.warrenmq.client.Listener;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One annotated method as a listener that can be started and stopped. */
final class Endpoint {
  final String id;
  final boolean autoStart;
  private final Supplier<Listener> starter;
  private volatile @Nullable Listener running;

  /** Whether that listener is only finishing its calls, so that a start needs a new one. */
  private boolean stopping;

  Endpoint(String id, boolean autoStart, Supplier<Listener> starter) {
    this.id = id;
    this.autoStart = autoStart;
    this.starter = starter;
  }

  synchronized void start() {
    if (running == null || stopping) {
      try {
        running = starter.get();
        stopping = false;
      } catch (RuntimeException e) {
        throw new IllegalStateException(
            "Cannot start @WarrenListener " + id + ": " + e.getMessage(), e);
      }
    }
  }

  void stop() {
    Listener listener = beginStop();
    if (listener != null) {
      // Outside the lock, since it waits for handlers, which may start and stop listeners.
      listener.close();
      forget(listener);
    }
  }

  private synchronized @Nullable Listener beginStop() {
    stopping = true;
    return running;
  }

  private synchronized void forget(Listener stopped) {
    if (stopped.equals(running)) {
      running = null;
    }
  }

  Optional<Listener> listener() {
    return Optional.ofNullable(running);
  }
}
