package io.warrenmq.broker.store;

/** Lets the lanes that one message goes to share one copy of it in the log. One thread. */
public final class SharedBody {
  int lanes = 1;

  /** The batch that holds the copy, or 0. */
  long batch;

  int offset;

  /** Starts over for a new message that goes to this many lanes. */
  public void reset(int laneCount) {
    lanes = laneCount;
    batch = 0;
  }
}
