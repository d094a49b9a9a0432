package io.warrenmq.rocketmq;

import static java.util.Objects.requireNonNull;

import io.warrenmq.client.spi.Incoming;
import io.warrenmq.client.spi.Puller;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Takes single messages from the parts of a queue that no one else is reading. */
final class RocketPuller implements Puller {
  private static final long POLL_MILLIS = 100;

  private final Wire wire;
  private final GroupReader reader;
  private final Map<Part, Cursor> held = new LinkedHashMap<>();
  private int pullSize = 1;

  RocketPuller(Wire wire, GroupReader reader) {
    this.wire = wire;
    this.reader = reader;
  }

  @Override
  public Optional<Incoming> next(Duration timeout) {
    long start = System.nanoTime();
    while (true) {
      Optional<Incoming> found = buffered().or(this::search);
      long leftMillis = timeout.minusNanos(System.nanoTime() - start).toMillis();
      if (found.isPresent() || leftMillis <= 0) {
        return found;
      }
      wire.pause(Math.min(leftMillis, POLL_MILLIS));
    }
  }

  @Override
  public void close() {
    held.values().forEach(cursor -> reader.finish(cursor, false));
    reader.locks.release(held.keySet());
  }

  private Optional<Incoming> buffered() {
    for (Cursor cursor : held.values()) {
      Cursor.Entry entry = cursor.take();
      if (entry != null) {
        return Optional.of(Delivery.of(reader.queue, cursor, entry, () -> {}));
      }
    }
    return Optional.empty();
  }

  private Optional<Incoming> search() {
    Map<Part, Filter> parts = reader.parts();
    List<Part> locked = new ArrayList<>(reader.locks.take(parts.keySet()));
    // So that a busy part does not starve the others.
    Collections.shuffle(locked);
    try {
      for (Part part : locked) {
        Cursor cursor = held.containsKey(part) ? held.get(part) : reader.open(part);
        if (fill(cursor, requireNonNull(parts.get(part)))) {
          held.put(part, cursor);
          pullSize = GroupReader.PULL_SIZE;
          break;
        }
        cursor.save(reader.offsets);
      }
      return buffered();
    } finally {
      locked.removeAll(held.keySet());
      reader.locks.release(locked);
    }
  }

  private boolean fill(Cursor cursor, Filter filter) {
    while (cursor.ready() == 0) {
      GroupReader.Pulled pulled =
          wire.call(
              "read queue '" + reader.queue + "'",
              () -> reader.pull(cursor, filter, pullSize, 0).get());
      if (pulled.next() == pulled.from()
          || (pulled.skipsAny() && !reader.isCurrent(cursor, filter))) {
        return false;
      }
      cursor.add(pulled.messages(), pulled.next());
    }
    return true;
  }
}
