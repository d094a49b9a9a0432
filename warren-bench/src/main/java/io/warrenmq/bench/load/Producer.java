package io.warrenmq.bench.load;

import io.warrenmq.bench.run.Crew;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Publishes numbered messages on one connection, with one thread to write and one to read. */
final class Producer {
  private static final long NAP_NANOS = 1_000_000;

  private final Workload load;
  private final Wire wire;
  private final ByteBuffer[] round;
  private final AtomicLong confirmed = new AtomicLong();
  private final AtomicLong sent = new AtomicLong();
  private volatile @Nullable Thread writer;
  private volatile boolean stopping;

  Producer(Crew crew, Endpoint endpoint, Topology topology) throws IOException {
    load = topology.load();
    round = Messages.encode(load, topology);
    wire = crew.own(Wire.large(endpoint));
    if (load.transaction > 0) {
      wire.call(Method.TX_SELECT);
    } else if (load.confirm > 0) {
      wire.call(Method.CONFIRM_SELECT, Frames.NO_FLAGS);
    }
    wire.stream();
    crew.start(this::readConfirms);
  }

  /** Sends until there are {@code count} messages or it is stopped, never past {@code allowed}. */
  @SuppressWarnings("ByteBufferBackingArray") // Each buffer wraps a whole array.
  void publish(long count, LongSupplier allowed) throws IOException {
    writer = Thread.currentThread();
    long window = load.transaction > 0 ? load.transaction : load.confirm;
    long dueNanos = System.nanoTime();
    long number = 0;
    while (number < count && !stopping && !Thread.currentThread().isInterrupted()) {
      long end = Math.min(count, allowed.getAsLong());
      end = Math.min(end, window > 0 ? confirmed.get() + window : number + 1000);
      if (number >= end) {
        wire.out.flush();
        LockSupport.parkNanos(NAP_NANOS);
        continue;
      }
      if (load.rate > 0) {
        end = number + 1;
        dueNanos += 1_000_000_000L / load.rate;
        while (System.nanoTime() - dueNanos < 0) {
          LockSupport.parkNanos(dueNanos - System.nanoTime());
        }
      }
      for (; number < end; number++) {
        ByteBuffer message = round[(int) (number % round.length)];
        message.putLong(message.position(), number);
        message.putLong(message.position() + 8, load.rate > 0 ? System.nanoTime() : 0);
        wire.out.write(message.array());
      }
      sent.lazySet(number);
      if (load.transaction > 0 && number % load.transaction == 0) {
        commit();
      }
      if (load.rate > 0) {
        wire.out.flush();
      }
    }
    if (load.transaction > 0 && number % load.transaction != 0) {
      commit();
    }
    wire.out.flush();
  }

  private void commit() throws IOException {
    wire.out.write(Frames.method(1, Method.TX_COMMIT));
  }

  private void readConfirms() throws IOException {
    TreeSet<Long> ahead = new TreeSet<>();
    long upTo = 0;
    while (true) {
      int method = wire.readMethod();
      if (method == Method.TX_COMMIT_OK) {
        upTo += load.transaction;
      } else if (method == Method.ACK) {
        long tag = wire.in.getLong();
        if (wire.in.get() != 0 || tag == upTo + 1) {
          upTo = Math.max(upTo, tag);
        } else {
          ahead.add(tag);
        }
        while (!ahead.isEmpty() && ahead.first() <= upTo + 1) {
          upTo = Math.max(upTo, ahead.first());
          ahead.pollFirst();
        }
      } else {
        throw Wire.unexpected(method);
      }
      confirmed.set(upTo);
      if (wire.drained()) {
        wake();
      }
    }
  }

  /** Tells the writer that it may have room again. */
  void wake() {
    LockSupport.unpark(writer);
  }

  void stop() {
    stopping = true;
  }

  long sent() {
    return sent.get();
  }

  /** How many messages need no more waiting for. */
  long settled() {
    return load.confirm > 0 || load.transaction > 0 ? confirmed.get() : sent();
  }
}
