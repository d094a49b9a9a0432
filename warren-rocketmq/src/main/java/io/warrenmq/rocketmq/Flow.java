package io.warrenmq.rocketmq;

import io.warrenmq.client.ConnectionException;
import io.warrenmq.client.WarrenException;
import io.warrenmq.client.spi.Subscriber;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps pulling a subscription's parts, and delivers within its prefetch. Thread-safe. */
final class Flow {
  private static final Logger LOG = LoggerFactory.getLogger(Flow.class);
  private static final long LONG_POLL_MILLIS = 10_000;
  private static final long RETRY_MILLIS = 500;

  /** One part under one filter. A new filter makes a new stream, which disowns a pending pull. */
  private static final class Stream {
    final Cursor cursor;
    final Filter filter;
    boolean pulling;

    Stream(Cursor cursor, Filter filter) {
      this.cursor = cursor;
      this.filter = filter;
    }
  }

  private final Wire wire;
  private final GroupReader reader;
  private final Subscriber subscriber;
  private final Runnable onOutdated;
  private final Runnable onSettled = this::settled;
  private final ArrayDeque<Stream> streams = new ArrayDeque<>();
  private int room;

  Flow(Wire wire, GroupReader reader, int prefetch, Subscriber subscriber, Runnable onOutdated) {
    this.wire = wire;
    this.reader = reader;
    this.room = prefetch;
    this.subscriber = subscriber;
    this.onOutdated = onOutdated;
  }

  /** Starts a part, or changes its filter. */
  synchronized void read(Cursor cursor, Filter filter) {
    if (streams.stream()
        .noneMatch(stream -> stream.cursor == cursor && stream.filter.sameAs(filter))) {
      stop(cursor);
      streams.add(new Stream(cursor, filter));
      advance();
    }
  }

  /** Nothing more is delivered from it once this returns. */
  synchronized void stop(Cursor cursor) {
    streams.removeIf(stream -> stream.cursor == cursor);
  }

  private synchronized void settled() {
    room++;
    advance();
  }

  /** The parts take turns, so that a long one holds up no other. */
  private void advance() {
    for (int idle = 0; idle < streams.size() && room > 0; ) {
      Stream stream = streams.remove();
      streams.add(stream);
      Cursor.Entry entry = stream.cursor.take();
      idle = entry == null ? idle + 1 : 0;
      if (entry != null) {
        room--;
        subscriber.deliver(List.of(Delivery.of(reader.queue, stream.cursor, entry, onSettled)));
      }
      refill(stream);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback deals with both outcomes.
  private void refill(Stream stream) {
    if (stream.pulling || stream.cursor.ready() > GroupReader.PULL_SIZE) {
      return;
    }
    stream.pulling = true;
    reader
        .pull(stream.cursor, stream.filter, GroupReader.PULL_SIZE, LONG_POLL_MILLIS)
        .whenComplete((pulled, failure) -> {
          if (failure != null) {
            failed(stream, failure);
          } else if (pulled.skipsAny()) {
            wire.soon(() -> verify(stream, pulled));
          } else {
            accept(stream, pulled);
          }
        });
  }

  private void verify(Stream stream, GroupReader.Pulled pulled) {
    try {
      if (reader.isCurrent(stream.cursor, stream.filter)) {
        accept(stream, pulled);
      } else {
        onOutdated.run();
        pullLater(stream);
      }
    } catch (WarrenException failure) {
      failed(stream, failure);
    }
  }

  private void failed(Stream stream, Throwable failure) {
    WarrenException reason = Wire.explain("read queue '" + reader.queue + "'", failure);
    if (reason instanceof ConnectionException) {
      // Another broker's parts can go on meanwhile.
      LOG.debug("A pull failed", reason);
      pullLater(stream);
    } else if (isRead(stream)) {
      wire.soon(() -> subscriber.lost(String.valueOf(reason.getMessage())));
    }
  }

  private void pullLater(Stream stream) {
    wire.after(RETRY_MILLIS, () -> accept(stream, null));
  }

  private synchronized boolean isRead(Stream stream) {
    return streams.contains(stream);
  }

  private synchronized void accept(Stream stream, GroupReader.@Nullable Pulled pulled) {
    if (isRead(stream)) {
      if (pulled != null) {
        stream.cursor.add(pulled.messages(), pulled.next());
      }
      stream.pulling = false;
      refill(stream);
      advance();
    }
  }
}
