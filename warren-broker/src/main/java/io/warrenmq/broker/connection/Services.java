package io.warrenmq.broker.connection;

import io.warrenmq.broker.auth.Users;
import io.warrenmq.broker.capacity.Alarms;
import io.warrenmq.broker.capacity.Allowance;
import io.warrenmq.broker.capacity.Limits;
import io.warrenmq.broker.capacity.Memory;
import io.warrenmq.broker.protocol.ReplyCode;
import io.warrenmq.broker.routing.VirtualHosts;
import io.warrenmq.broker.store.Journal;
import io.warrenmq.broker.store.Store;
import java.time.InstantSource;

/**
 * What all connections of a broker share.
 *
 * @param arriving for large messages of which only a part has come
 * @param uncommitted for the messages of open transactions
 */
public record Services(
    Limits limits,
    InstantSource clock,
    Alarms alarms,
    Memory memory,
    Allowance arriving,
    Allowance uncommitted,
    Store store,
    Users users,
    VirtualHosts hosts) {

  public void requireMessageFits(long bodySize) {
    if (bodySize < 0 || bodySize > limits.maxMessageBytes()) {
      throw ReplyCode.PRECONDITION_FAILED.error(
          "message size %s is larger than configured max size %d",
          Long.toUnsignedString(bodySize), limits.maxMessageBytes());
    }
  }

  public Journal journal() {
    return store.journal();
  }
}
