package io.warrenmq.broker.protocol;

/** A refusal that the client is told of. It has no stack trace: the cause is in the request. */
public final class AmqpException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final ReplyCode code;
  private final String detail;

  AmqpException(ReplyCode code, String detail) {
    super(code + " - " + detail, null, false, false);
    this.code = code;
    this.detail = detail;
  }

  public ReplyCode code() {
    return code;
  }

  /** The reply text without the code's name. */
  public String detail() {
    return detail;
  }

  /** The reply text as RabbitMQ words it, such as {@code NOT_FOUND - no queue 'a' in vhost '/'}. */
  public String replyText() {
    return code + " - " + detail;
  }
}
