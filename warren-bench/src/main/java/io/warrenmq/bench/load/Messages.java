package io.warrenmq.bench.load;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/**
 * A load's messages. A body starts with a stamp, its number and the time of sending, and goes on
 * with fixed random bytes. Successive numbers take turns at the queues, and then at the priorities.
 */
final class Messages {
  static final int STAMP_BYTES = 16;

  static final short BASIC_CLASS = 60;
  private static final int CONTENT_TYPE = 0x8000;
  private static final int HEADERS = 0x2000;
  private static final int DELIVERY_MODE = 0x1000;
  private static final int PRIORITY = 0x0800;

  private Messages() {}

  static byte[] body(int size) {
    byte[] body = new byte[size];
    new Random(size).nextBytes(body);
    return body;
  }

  /** All frames of one round of turns. Each buffer stands at its message's stamp. */
  static ByteBuffer[] encode(Workload load, Topology topology) {
    ByteBuffer[] round = new ByteBuffer[load.queues * load.priorities];
    Arrays.setAll(round, turn -> encode(load, topology, turn % load.queues, turn / load.queues));
    return round;
  }

  private static ByteBuffer encode(Workload load, Topology topology, int queue, int priority) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes(
        Frames.method(
            1,
            Method.PUBLISH,
            Frames.RESERVED,
            topology.exchange(),
            Topology.key(queue),
            Frames.NO_FLAGS));
    out.writeBytes(Frames.frame(Frames.HEADER, 1, header(load, queue, priority)));
    int stampAt = out.size() + Frames.PAYLOAD_AT;
    byte[] body = body(load.size);
    for (int at = 0; at < body.length; at += Frames.MAX_PAYLOAD) {
      int end = Math.min(body.length, at + Frames.MAX_PAYLOAD);
      out.writeBytes(Frames.frame(Frames.BODY, 1, Arrays.copyOfRange(body, at, end)));
    }
    return ByteBuffer.wrap(out.toByteArray()).position(stampAt);
  }

  private static byte[] header(Workload load, int queue, int priority) {
    int flags = CONTENT_TYPE | DELIVERY_MODE;
    List<Object> fields = new ArrayList<>(List.of("application/octet-stream"));
    if (load.exchange.equals("headers")) {
      flags |= HEADERS;
      fields.add(Topology.headers(queue));
    }
    fields.add((byte) (load.persistent ? 2 : 1));
    if (load.priorities > 1) {
      flags |= PRIORITY;
      fields.add((byte) priority);
    }
    fields.addAll(0, List.of(BASIC_CLASS, Frames.RESERVED, (long) load.size, (short) flags));
    return Frames.fields(fields.toArray());
  }
}
