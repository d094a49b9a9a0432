package io.warrenmq.broker.store;

/** The fields of an op that puts a message into a lane, with its offset counted in the file. */
record Placement(long lane, long sequence, int offset, int length, int bodyBytes, int sharers) {
  static Placement read(OpReader ops, Block block) throws MalformedException {
    long lane = ops.number();
    long sequence = ops.number();
    int offset = ops.size();
    int length = ops.size();
    int bodyBytes = ops.size();
    int sharers = ops.size();
    if ((long) offset + length > block.messagesLength() || bodyBytes > length || sharers == 0) {
      throw new MalformedException("a message lies outside its block");
    }
    int inFile = (int) block.messagesOffset() + offset;
    return new Placement(lane, sequence, inFile, length, bodyBytes, sharers);
  }

  /** This lane's part of a body that lanes share. */
  int diskBytes() {
    return (length + sharers - 1) / sharers;
  }

  Location in(long segment) {
    return new Location(lane, sequence, true, segment, offset, length);
  }
}
