package io.warrenmq.client.amqp;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.AuthenticationFailureException;
import com.rabbitmq.client.ShutdownSignalException;
import io.netty.handler.ssl.NotSslRecordException;
import io.warrenmq.client.ConnectionException;
import io.warrenmq.client.TopologyException;
import io.warrenmq.client.WarrenException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Reads what the native client throws. */
final class AmqpErrors {
  private AmqpErrors() {}

  /** The broker's refusal, if it closed just the channel. */
  static AMQP.Channel.@Nullable Close refusal(Throwable failure) {
    return rootOf(failure) instanceof ShutdownSignalException signal
            && !signal.isInitiatedByApplication()
            && signal.getReason() instanceof AMQP.Channel.Close close
        ? close
        : null;
  }

  static boolean isNotFound(Throwable failure) {
    AMQP.Channel.Close refusal = refusal(failure);
    return refusal != null && refusal.getReplyCode() == AMQP.NOT_FOUND;
  }

  static String describe(Throwable failure) {
    Throwable root = rootOf(failure);
    if (root instanceof ShutdownSignalException signal) {
      if (signal.getReason() instanceof AMQP.Channel.Close close) {
        return close.getReplyText();
      }
      return signal.getReason() instanceof AMQP.Connection.Close close
          ? close.getReplyText()
          : "the connection was lost";
    }
    if (root instanceof TimeoutException) {
      return "the broker did not answer in time";
    }
    return root.getMessage() == null ? root.getClass().getSimpleName() : root.getMessage();
  }

  /** As {@link #describe}, with the likely remedy for a first connect. */
  static String describeConnecting(Throwable failure) {
    return describe(failure)
        + switch (rootOf(failure)) {
          case AuthenticationFailureException _ -> " Check the user and the password in the URI.";
          case TimeoutException _ -> " (is this its AMQP port?)";
          case NotSslRecordException _ -> " (a port without TLS needs amqp://)";
          default -> "";
        };
  }

  /**
   * A refusal is about topology; all else is about the link. {@code action} completes "Cannot ...".
   */
  static WarrenException translate(String action, Exception failure) {
    String text = "Cannot " + action + ": " + describe(failure);
    return refusal(failure) != null || failure instanceof IllegalArgumentException
        ? new TopologyException(text, failure)
        : new ConnectionException(text, failure);
  }

  private static Throwable rootOf(Throwable failure) {
    Throwable root = failure;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    return root;
  }
}
