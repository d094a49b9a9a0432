package io.warrenmq.broker.protocol;

/** A queue or an exchange as reply texts name it. */
public record Resource(String kind, String name, String virtualHost) {
  public static Resource queue(String name, String virtualHost) {
    return new Resource("queue", name, virtualHost);
  }

  public static Resource exchange(String name, String virtualHost) {
    return new Resource("exchange", name, virtualHost);
  }

  public AmqpException notFound() {
    return ReplyCode.NOT_FOUND.error("no %s", this);
  }

  /** Refuses an argument that should name an exchange and cannot. */
  public void requireName(String argument, Field value) {
    if (!value.isString()) {
      throw ReplyCode.PRECONDITION_FAILED.error(
          "invalid type '%s' for arg '%s' in %s", value.type().label(), argument, this);
    }
    Wire.requireShortString(value.text());
  }

  /** Refuses a redeclaration in which a flag or the type differs. */
  public void requireSame(String property, Object received, Object current) {
    if (!received.equals(current)) {
      throw inequivalent(property, "'" + received + "'", "'" + current + "'");
    }
  }

  /** Refuses a redeclaration in which an argument differs. Integers of any width are alike. */
  public void requireSameArgument(String argument, FieldTable received, FieldTable current) {
    Field ours = current.get(argument);
    Field theirs = received.get(argument);
    if (ours == null && theirs == null) {
      return;
    }
    if (ours == null || theirs == null) {
      throw inequivalent(
          argument,
          theirs == null ? "none" : theirs.describe(),
          ours == null ? "none" : ours.describe());
    }
    if (ours.type() != theirs.type() && !(ours.isInteger() && theirs.isInteger())) {
      throw inequivalent(argument, theirs.describe(), ours.describe());
    }
    if (!ours.sameValue(theirs)) {
      throw inequivalent(argument, "'" + theirs.text() + "'", "'" + ours.text() + "'");
    }
  }

  private AmqpException inequivalent(String property, String received, String current) {
    return ReplyCode.PRECONDITION_FAILED.error(
        "inequivalent arg '%s' for %s: received %s but current is %s",
        property, this, received, current);
  }

  @Override
  public String toString() {
    return kind + " '" + name + "' in vhost '" + virtualHost + "'";
  }
}
