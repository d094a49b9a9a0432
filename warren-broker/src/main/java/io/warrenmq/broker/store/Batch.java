package io.warrenmq.broker.store;

import io.warrenmq.broker.protocol.Message;
import java.util.ArrayList;
import java.util.List;

/** What one write and one sync will make durable. Guarded by the journal until it is taken. */
final class Batch {
  /** What a message costs in the heap while it waits here, beside its bytes. */
  private static final int MESSAGE_OVERHEAD_BYTES = 64;

  final long id;
  final List<Message> messages = new ArrayList<>();
  final Ops ops = new Ops();
  int messagesLength;

  // Acknowledgements mostly come in order, so they are gathered into a range before they are an op.
  private long removedLane = -1;
  private long removedFrom;
  private long removedTo;

  Batch(long id) {
    this.id = id;
  }

  void place(int op, long lane, long sequence, Message message, SharedBody body) {
    int length = MessageCodec.length(message);
    if (body.batch != id) {
      body.batch = id;
      body.offset = messagesLength;
      messagesLength = Math.addExact(messagesLength, length);
      messages.add(message);
    }
    ops.number(op).number(lane).number(sequence).number(body.offset).number(length);
    ops.number(message.bodySize()).number(body.lanes);
  }

  void remove(long lane, long from, long to) {
    if (lane != removedLane || from != removedTo) {
      finish();
      removedLane = lane;
      removedFrom = from;
    }
    removedTo = to;
  }

  /** Writes the range of removals that is still being gathered. */
  void finish() {
    if (removedLane >= 0) {
      ops.number(Ops.REMOVE).number(removedLane).number(removedFrom);
      ops.number(removedTo - removedFrom);
      removedLane = -1;
    }
  }

  boolean isEmpty() {
    return ops.length() == 0 && removedLane < 0;
  }

  long weight() {
    return (long) messagesLength + ops.length() + (long) messages.size() * MESSAGE_OVERHEAD_BYTES;
  }
}
