package io.warrenmq.bench.load;

import io.warrenmq.bench.run.Arrivals;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** Consumes on one connection, and fails at a message that is damaged or out of its turn. */
final class Receiver {
  private static final byte NO_ACK = 2;
  private static final byte NO_WAIT = 8;
  private static final int BODY_SIZE_AT = 4;

  private final Workload load;
  private final Topology topology;
  private final Wire wire;
  private final Arrivals arrivals;
  private final Latencies latencies;
  private final Runnable whenIdle;
  private final byte[] body;
  private final byte[] ack;
  private final AtomicLong received = new AtomicLong();

  /** The next number for each queue and priority. */
  private final long[] expected;

  Receiver(
      Wire wire, Topology topology, Arrivals arrivals, Latencies latencies, Runnable whenIdle) {
    this.load = topology.load();
    this.topology = topology;
    this.wire = wire;
    this.arrivals = arrivals;
    this.latencies = latencies;
    this.whenIdle = whenIdle;
    this.body = Messages.body(load.size);
    this.ack = Frames.method(1, Method.ACK, 0L, (byte) (load.ack > 1 ? 1 : 0));
    this.expected = new long[load.queues * load.priorities];
    Arrays.setAll(expected, turn -> load.copies() > 1 ? turn / load.queues * load.queues : turn);
  }

  long received() {
    return received.get();
  }

  /** Runs until the connection is closed. */
  void run() throws IOException {
    wire.call(Method.QOS, 0, (short) load.prefetch, Frames.NO_FLAGS);
    wire.stream();
    if (load.get) {
      poll();
    } else {
      consume();
    }
  }

  private void consume() throws IOException {
    byte flags = (byte) (NO_WAIT | (load.ack == 0 ? NO_ACK : 0));
    for (int queue = 0; queue < load.queues; queue++) {
      wire.out.write(
          Frames.method(
              1,
              Method.CONSUME,
              Frames.RESERVED,
              topology.queue(queue),
              Integer.toString(queue),
              flags,
              Map.of()));
    }
    wire.out.flush();
    while (true) {
      int method = wire.readMethod();
      if (method != Method.DELIVER) {
        throw Wire.unexpected(method);
      }
      int queue = 0;
      for (int digits = wire.in.get(); digits > 0; digits--) {
        queue = queue * 10 + wire.in.get() - '0';
      }
      take(queue);
      if (wire.drained()) {
        wire.out.flush();
        whenIdle.run();
      }
    }
  }

  private void poll() throws IOException {
    byte[] get =
        Frames.method(
            1, Method.GET, Frames.RESERVED, topology.queue(0), (byte) (load.ack == 0 ? 1 : 0));
    while (true) {
      wire.out.write(get);
      wire.out.flush();
      if (wire.readMethod() == Method.GET_OK) {
        take(0);
      }
    }
  }

  private void take(int queue) throws IOException {
    ByteBuffer in = wire.in;
    long tag = in.getLong();
    wire.readFrame(Frames.HEADER);
    if (in.getLong(in.position() + BODY_SIZE_AT) != body.length) {
      throw new IOException("a body of the wrong size arrived");
    }
    int bytes = wire.readFrame(Frames.BODY);
    long number = in.getLong();
    long sentNanos = in.getLong();
    checkBody(Messages.STAMP_BYTES, bytes - Messages.STAMP_BYTES);
    for (int at = bytes; at < body.length; at += bytes) {
      bytes = wire.readFrame(Frames.BODY);
      checkBody(at, bytes);
    }
    checkTurn(queue, number);
    if (sentNanos != 0) {
      latencies.add(System.nanoTime() - sentNanos);
    }
    long count = received.get() + 1;
    received.lazySet(count);
    if (load.ack > 0 && count % load.ack == 0) {
      ByteBuffer.wrap(ack).putLong(Frames.PAYLOAD_AT + 4, tag);
      wire.out.write(ack);
    }
  }

  private void checkBody(int at, int bytes) throws IOException {
    int from = wire.in.position();
    if (!Arrays.equals(wire.bytes(), from, from + bytes, body, at, at + bytes)) {
      throw new IOException("a damaged body arrived");
    }
  }

  private void checkTurn(int queue, long number) throws IOException {
    int priority = load.priorities == 1 ? 0 : (int) (number / load.queues % load.priorities);
    int turn = priority * load.queues + queue;
    // Where consumers compete, each sees a rising part of the numbers, and all are added up.
    if (load.consumers > 1 ? number < expected[turn] : number != expected[turn]) {
      throw new IOException(
          "queue " + queue + " gave message " + number + ", not " + expected[turn]);
    }
    if (load.consumers > 1) {
      arrivals.add(number);
    }
    if (load.copies() == 1) {
      expected[turn] = number + expected.length;
    } else {
      // A fanned-out queue gets a whole turn of the queues, and then skips the other priorities.
      boolean last = (number + 1) % load.queues == 0;
      expected[turn] = number + 1 + (last ? expected.length - load.queues : 0);
    }
  }
}
