package io.warrenmq.broker.store;

/** Where one message of a lane lies in the log. */
record Location(long lane, long sequence, boolean durable, long segment, int offset, int length) {}
