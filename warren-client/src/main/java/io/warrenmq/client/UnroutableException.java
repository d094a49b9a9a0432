package io.warrenmq.client;

/** A mandatory message reached no queue. */
public final class UnroutableException extends RefusedException {
  private static final long serialVersionUID = 1;

  private final transient ReturnedMessage returned;

  public UnroutableException(ReturnedMessage returned) {
    super(
        "The message to "
            + new Destination(returned.exchange(), returned.routingKey())
            + " reached no queue ("
            + returned.replyCode()
            + " "
            + returned.replyText()
            + "). Declare a queue for it, or turn off mandatory if it may have no subscriber",
        null);
    this.returned = returned;
  }

  public ReturnedMessage returned() {
    return returned;
  }
}
