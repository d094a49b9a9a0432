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

  Endpoint(String id, boolean autoStart, Supplier<Listener> starter) {
    this.id = id;
    this.autoStart = autoStart;
    this.starter = starter;
  }

  synchronized void start() {
    if (running == null) {
      try {
        running = starter.get();
      } catch (RuntimeException e) {
        throw new IllegalStateException(
            "Cannot start @WarrenListener " + id + ": " + e.getMessage(), e);
      }
    }
  }

  void stop() {
    Listener stopping = running;
    if (stopping != null) {
      // Outside the lock, since it waits for handlers, which may start and stop listeners.
      stopping.close();
      forget(stopping);
    }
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
