package io.warrenmq.broker.store;

import java.util.Arrays;

/** Reads what {@link Ops} wrote. */
final class OpReader {
  private final byte[] bytes;
  private final int length;
  private int position;
  private int opStart;

  OpReader(byte[] bytes, int length) {
    this.bytes = bytes;
    this.length = length;
  }

  OpReader(byte[] bytes) {
    this(bytes, bytes.length);
  }

  boolean hasMore() {
    return position < length;
  }

  int nextOp() throws MalformedException {
    opStart = position;
    return size();
  }

  /** Passes over the fields of a log's op whose code has been read. */
  void skipFields(int op) throws MalformedException {
    int numbers =
        switch (op) {
          case Ops.ENQUEUE, Ops.SPILL, Ops.MOVE -> 6;
          case Ops.REMOVE, Ops.RETURNED -> 3;
          case Ops.UNDELIVERED -> 2;
          case Ops.DEFINE, Ops.UNDEFINE -> 1;
          case Ops.OPENED -> 0;
          default -> throw new MalformedException("op " + op + " is unknown");
        };
    for (int i = 0; i < numbers; i++) {
      number();
    }
    if (op == Ops.DEFINE) {
      blob();
    }
  }

  /** Goes back to the start of the current op, so that one that failed can be tried again. */
  void rewindOp() {
    position = opStart;
  }

  /** A number that is not negative. */
  long number() throws MalformedException {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE - 1 && position < length; shift += 7) {
      byte next = bytes[position++];
      value |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return value;
      }
    }
    throw new MalformedException("a number is cut short or too large");
  }

  /** A number that is stored as its distance from a lower one. */
  long numberAfter(long lower) throws MalformedException {
    long value = lower + number();
    if (value < 0) {
      throw new MalformedException("a range is too large");
    }
    return value;
  }

  int size() throws MalformedException {
    long value = number();
    if (value > Integer.MAX_VALUE) {
      throw new MalformedException("a size is too large");
    }
    return (int) value;
  }

  byte[] blob() throws MalformedException {
    int size = size();
    if (size > length - position) {
      throw new MalformedException("a value is cut short");
    }
    position += size;
    return Arrays.copyOfRange(bytes, position - size, position);
  }
}
