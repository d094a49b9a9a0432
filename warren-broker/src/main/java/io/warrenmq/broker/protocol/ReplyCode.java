package io.warrenmq.broker.protocol;

import com.google.errorprone.annotations.FormatMethod;
import java.util.Locale;

/** The reasons for which a channel or a connection is closed. */
public enum ReplyCode {
  CONNECTION_FORCED(320, true),
  ACCESS_REFUSED(403, false),
  NOT_FOUND(404, false),
  RESOURCE_LOCKED(405, false),
  PRECONDITION_FAILED(406, false),
  FRAME_ERROR(501, true),
  SYNTAX_ERROR(502, true),
  COMMAND_INVALID(503, true),
  CHANNEL_ERROR(504, true),
  UNEXPECTED_FRAME(505, true),
  RESOURCE_ERROR(506, true),
  NOT_ALLOWED(530, true),
  NOT_IMPLEMENTED(540, true),
  INTERNAL_ERROR(541, true);

  private final int number;
  private final boolean closesConnection;

  ReplyCode(int number, boolean closesConnection) {
    this.number = number;
    this.closesConnection = closesConnection;
  }

  public int number() {
    return number;
  }

  public boolean closesConnection() {
    return closesConnection;
  }

  @FormatMethod
  public AmqpException error(String format, Object... arguments) {
    return new AmqpException(this, String.format(Locale.ROOT, format, arguments));
  }
}
