package io.warrenmq.broker.store;

import java.util.Arrays;

/**
 * The small records of a block, being written. Each is a code and then unsigned variable-length
 * numbers; {@code docs/durability.md} lists their fields.
 */
final class Ops {
  /** A message joins a lane for good. */
  static final int ENQUEUE = 1;

  /** A transient message is put on disk for want of memory. It does not outlive the process. */
  static final int SPILL = 2;

  /** A message that is still in its lane has been copied here from a sparse segment. */
  static final int MOVE = 3;

  /** A range of messages leaves a lane. */
  static final int REMOVE = 4;

  static final int DEFINE = 5;
  static final int UNDEFINE = 6;

  /** At a clean stop: from which message on a lane has delivered nothing. */
  static final int UNDELIVERED = 7;

  /** A process begins: what the last one spilled or knew of deliveries no longer holds. */
  static final int OPENED = 8;

  /** How often consumers have given back a message that is still in its lane. */
  static final int RETURNED = 9;

  // These stand in a checkpoint only.
  static final int SEGMENT = 64;
  static final int RUN = 65;
  static final int END = 66;

  private static final int LONGEST_NUMBER_BYTES = 10;

  private byte[] bytes = new byte[256];
  private int length;

  Ops number(long value) {
    makeRoom(LONGEST_NUMBER_BYTES);
    long rest = value;
    for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
      bytes[length++] = (byte) (rest | 0x80);
    }
    bytes[length++] = (byte) rest;
    return this;
  }

  Ops blob(byte[] value) {
    number(value.length).makeRoom(value.length);
    System.arraycopy(value, 0, bytes, length, value.length);
    length += value.length;
    return this;
  }

  private void makeRoom(int more) {
    if (bytes.length - length < more) {
      bytes = Arrays.copyOf(bytes, Math.max(bytes.length * 2, length + more));
    }
  }

  byte[] bytes() {
    return bytes;
  }

  int length() {
    return length;
  }

  void clear() {
    length = 0;
  }

  OpReader reader() {
    return new OpReader(bytes, length);
  }
}
