package io.warrenmq.broker.auth;

import java.util.regex.Pattern;

/** Which names a user may configure, write to and read from in one virtual host. */
public record Permission(Pattern configure, Pattern write, Pattern read) {
  public static final Permission ALL = of(".*", ".*", ".*");

  /** The three things that a pattern can allow. */
  public enum Kind {
    CONFIGURE,
    WRITE,
    READ
  }

  /** Throws {@link IllegalArgumentException} for a malformed pattern. */
  public static Permission of(String configure, String write, String read) {
    return new Permission(
        Pattern.compile(configure), Pattern.compile(write), Pattern.compile(read));
  }

  /** As in RabbitMQ a pattern need only be found in the name, and an empty one allows nothing. */
  boolean allows(Kind kind, String name) {
    Pattern pattern =
        switch (kind) {
          case CONFIGURE -> configure;
          case WRITE -> write;
          case READ -> read;
        };
    return !pattern.pattern().isEmpty() && pattern.matcher(name).find();
  }
}
