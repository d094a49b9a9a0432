package io.warrenmq.client.amqp;

import io.warrenmq.client.Destination;
import io.warrenmq.client.Message;
import io.warrenmq.client.NotSentException;
import io.warrenmq.client.OutcomeUnknownException;
import io.warrenmq.client.RefusedException;
import io.warrenmq.client.UnsupportedFeatureException;
import io.warrenmq.client.spi.Outgoing;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A send as it goes on the wire. Once handed to a loop, it belongs to that loop. */
final class Publication {

  final Outgoing outgoing;
  final Destination destination;
  final Message message;
  final boolean mandatory;

  /** Goes out with nothing else unconfirmed, since the broker may close the channel over it. */
  boolean alone;

  /** An earlier copy went down with its connection, and may have been stored. */
  boolean resent;

  long position;
  long sequence;
  String routingKey = "";
  boolean answered;

  Publication(Outgoing outgoing, Destination destination, Message message, boolean mandatory) {
    if (outgoing.extension() != null) {
      throw new UnsupportedFeatureException(
          "AMQP", "the send option " + outgoing.extension().getClass().getName());
    }
    this.outgoing = outgoing;
    this.destination = destination;
    this.message = message;
    this.mandatory = mandatory;
    alone =
        (message.expiration() != null && message.expiration().toDays() > 365)
            || isOddRoute(message.header("CC"))
            || isOddRoute(message.header("BCC"));
  }

  static Publication of(Outgoing outgoing) {
    return new Publication(
        outgoing, outgoing.destination(), outgoing.message(), outgoing.mandatory());
  }

  void refuse(String reason, @Nullable Throwable cause) {
    refuse(
        new RefusedException(
            "The message to " + outgoing.destination() + " was refused: " + reason, cause));
  }

  void refuse(RefusedException refusal) {
    outgoing.failed(
        resent
            ? new OutcomeUnknownException(
                "A first copy went down with its connection and may have been stored. "
                    + refusal.getMessage(),
                refusal)
            : refusal);
  }

  void unknown(String reason) {
    outgoing.failed(
        new OutcomeUnknownException(
            "The message to " + outgoing.destination() + " was sent but not confirmed: " + reason,
            null));
  }

  void notSent(String reason) {
    outgoing.failed(
        new NotSentException(
            "The message to " + outgoing.destination() + " was not sent: " + reason, null));
  }

  private static boolean isOddRoute(@Nullable Object header) {
    return header != null && !(header instanceof List);
  }
}
