package io.warrenmq.broker.connection;

import io.warrenmq.broker.protocol.Method;
import java.util.ArrayDeque;

/** The confirms that a channel owes. They go out in order, as many as can be in one frame. */
final class Confirms {
  /** Messages in a row that get the same answer once the batch is synced. */
  private static final class Stretch {
    final long batch;
    final boolean accepted;
    long last;

    Stretch(long batch, boolean accepted) {
      this.batch = batch;
      this.accepted = accepted;
    }
  }

  private final ArrayDeque<Stretch> owed = new ArrayDeque<>(2);
  private long published;
  private long answered;

  void add(long batch, boolean accepted) {
    Stretch stretch = owed.peekLast();
    if (stretch == null || stretch.accepted != accepted || stretch.batch < batch) {
      stretch = new Stretch(batch, accepted);
      owed.add(stretch);
    }
    stretch.last = ++published;
  }

  long owedCount() {
    return published - answered;
  }

  void send(long syncedBatch, int channel, Outbound out) {
    while (!owed.isEmpty() && owed.element().batch <= syncedBatch) {
      Stretch done = owed.remove();
      Stretch next = owed.peek();
      if (next == null || next.batch > syncedBatch || next.accepted != done.accepted) {
        out.method(channel, done.accepted ? Method.BASIC_ACK : Method.BASIC_NACK);
        out.longInt(done.last).bit(done.last - answered > 1).end();
        answered = done.last;
      }
    }
  }

  void forget() {
    owed.clear();
    answered = published;
  }
}
