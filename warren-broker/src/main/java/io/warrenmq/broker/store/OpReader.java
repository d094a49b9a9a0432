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
