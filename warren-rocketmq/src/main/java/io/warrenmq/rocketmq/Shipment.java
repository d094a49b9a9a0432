package io.warrenmq.rocketmq;

import io.warrenmq.client.OutcomeUnknownException;
import io.warrenmq.client.RefusedException;
import io.warrenmq.client.SendResult;
import io.warrenmq.client.WarrenException;
import io.warrenmq.client.spi.Outgoing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.rocketmq.remoting.protocol.RemotingCommand;
import org.apache.rocketmq.remoting.protocol.ResponseCode;
import org.apache.rocketmq.remoting.protocol.header.SendMessageResponseHeader;

/** Parcels that go to one part in one request. */
final class Shipment {
  private static final int MOST_PARCELS = 256;
  private static final int MOST_BYTES = 512 << 10;

  private static final Map<Integer, String> PERHAPS_STORED =
      Map.of(
          ResponseCode.FLUSH_DISK_TIMEOUT, "FLUSH_DISK_TIMEOUT",
          ResponseCode.FLUSH_SLAVE_TIMEOUT, "FLUSH_SLAVE_TIMEOUT",
          ResponseCode.SLAVE_NOT_AVAILABLE, "SLAVE_NOT_AVAILABLE",
          ResponseCode.SYSTEM_ERROR, "SYSTEM_ERROR");

  final List<Parcel> parcels = new ArrayList<>();
  private final Part part;
  private int bytes;

  Shipment(Part part) {
    this.part = part;
  }

  boolean offer(Parcel parcel) {
    boolean fits =
        parcels.isEmpty()
            || (parcels.size() < MOST_PARCELS
                && bytes + parcel.bytes <= MOST_BYTES
                && !parcel.travelsAlone()
                && !parcels.getFirst().travelsAlone());
    if (fits) {
      parcels.add(parcel);
      bytes += parcel.bytes;
    }
    return fits;
  }

  boolean isOneWay() {
    return parcels.getFirst().outgoing.extension() == RocketOptions.Extension.ONE_WAY;
  }

  /** Completes with whether every parcel has its outcome. If not, all are to be sent again. */
  CompletableFuture<Boolean> send(Wire wire) {
    RemotingCommand command = Parcel.command(parcels, part);
    Outgoing first = parcels.getFirst().outgoing;
    if (isOneWay()) {
      try {
        wire.run(
            "send",
            () ->
                wire.api
                    .getRemotingClient()
                    .invokeOneway(part.address(), command, wire.timeoutMillis));
        first.confirmed(null);
      } catch (WarrenException lost) {
        first.failed(lost);
      }
      return CompletableFuture.completedFuture(true);
    }
    return wire.invoke(part.address(), command, wire.timeoutMillis)
        .thenApply(this::settle)
        .exceptionally(_ -> false);
  }

  private boolean settle(RemotingCommand response) {
    int code = response.getCode();
    if (code == ResponseCode.SUCCESS) {
      confirm(response);
    } else if (code == ResponseCode.SYSTEM_BUSY || code == ResponseCode.SERVICE_NOT_AVAILABLE) {
      return false;
    } else {
      parcels.forEach(parcel -> parcel.outgoing.failed(failureOf(parcel.outgoing, response)));
    }
    return true;
  }

  private void confirm(RemotingCommand response) {
    SendMessageResponseHeader header = Commands.header(response, SendMessageResponseHeader.class);
    long offset = header.getQueueOffset();
    for (Parcel parcel : parcels) {
      if (parcel.outgoing.extension() instanceof HalfMessage half) {
        half.stored(parcel, part, header);
      }
      parcel.outgoing.confirmed(
          new SendResult.Position(parcel.id(), part.broker(), part.id(), offset++));
    }
  }

  private static WarrenException failureOf(Outgoing outgoing, RemotingCommand response) {
    String remark =
        response.getRemark() == null
            ? ""
            : ": " + response.getRemark().lines().findFirst().orElse("");
    String status = PERHAPS_STORED.get(response.getCode());
    if (status != null) {
      return new OutcomeUnknownException(
          "The message to "
              + outgoing.destination()
              + " may have been stored, but RocketMQ answered "
              + status
              + remark,
          null);
    }
    return new RefusedException(
        "RocketMQ refused the message to " + outgoing.destination() + remark, null);
  }
}
