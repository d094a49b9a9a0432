package io.warrenmq.broker.store;

import io.warrenmq.broker.protocol.Message;

/** A message read back from a lane. If it is not durable, it was spilled. */
public record StoredMessage(long sequence, boolean durable, Message message) {}
