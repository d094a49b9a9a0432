package io.warrenmq.broker.connection;

import io.warrenmq.broker.capacity.Limits;
import io.warrenmq.broker.protocol.Method;
import io.warrenmq.broker.protocol.ReplyCode;

/**
 * Decides whether a connection may go on publishing. If not, the broker stops reading from it, and
 * whatever ends the wait resumes it.
 */
final class Intake {
  /** What a connection may have half-received without asking for room. */
  private static final int FREE_BYTES = 2 * Limits.FRAME_BYTES;

  private final Services services;
  private final Connection connection;
  private boolean blocked;
  private long arrivingBytes;
  private long grantedBytes;

  Intake(Services services, Connection connection) {
    this.services = services;
    this.connection = connection;
  }

  boolean isBlocked() {
    return blocked;
  }

  boolean isReceiving() {
    return arrivingBytes > 0;
  }

  boolean mayPublish() {
    String alarm = services.alarms().reason();
    if (alarm != null) {
      if (!blocked && connection.clientSupports("connection.blocked")) {
        connection.out.method(0, Method.CONNECTION_BLOCKED).shortText(alarm).end();
      }
      blocked = true;
      return false;
    }
    return diskKeepsUp();
  }

  private boolean diskKeepsUp() {
    boolean congested = services.journal().congested();
    if (congested) {
      services.journal().whenUncongested(connection.resumeLater);
    }
    return !congested;
  }

  /** Returns whether the connection was blocked and no longer is. */
  boolean unblock() {
    if (!blocked || services.alarms().reason() != null) {
      return false;
    }
    blocked = false;
    if (connection.clientSupports("connection.blocked")) {
      connection.out.method(0, Method.CONNECTION_UNBLOCKED).end();
    }
    return true;
  }

  /** Makes room for a message whose header has come. Returns false if that must wait. */
  boolean reserve(int bytes) {
    long needed = arrivingBytes + bytes - FREE_BYTES - grantedBytes;
    if (needed > 0) {
      if (grantedBytes == 0 && needed <= services.arriving().limit()) {
        // Asked again, as others may have sent large messages since this one was let in.
        if (!diskKeepsUp() || !services.arriving().takeOrWait(needed, connection.resumeLater)) {
          return false;
        }
      } else if (!services.arriving().tryTake(needed, services.limits().maxMessageBytes())) {
        // It cannot wait: the room that it holds comes back only by reading on.
        throw ReplyCode.RESOURCE_ERROR.error(
            "half-sent messages take more than the limit of %d bytes", services.arriving().limit());
      }
      grantedBytes += needed;
    }
    arrivingBytes += bytes;
    return true;
  }

  void release(int bytes) {
    arrivingBytes -= bytes;
    long spare = grantedBytes - Math.max(0, arrivingBytes - FREE_BYTES);
    if (spare > 0) {
      grantedBytes -= spare;
      services.arriving().giveBack(spare);
    }
  }
}
