package io.warrenmq.broker.routing;

import io.warrenmq.broker.protocol.ReplyCode;
import io.warrenmq.broker.protocol.Resource;
import io.warrenmq.broker.protocol.Wire;
import java.security.SecureRandom;
import java.util.Base64;

/** The rules for names. */
public final class Names {
  static final String RESERVED_PREFIX = "amq.";

  private static final SecureRandom random = new SecureRandom();

  private Names() {}

  /** The prefix and 22 characters that cannot be guessed. */
  public static String generate(String prefix) {
    byte[] bytes = new byte[16];
    random.nextBytes(bytes);
    return prefix + Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }

  /** RabbitMQ drops line breaks from the names of queues and exchanges. */
  public static String clean(String name) {
    return name.replace("\r", "").replace("\n", "");
  }

  public static void requireDeclarable(Resource resource) {
    Wire.requireShortString(resource.name());
    if (resource.name().startsWith(RESERVED_PREFIX)) {
      throw ReplyCode.ACCESS_REFUSED.error(
          "%s name '%s' contains reserved prefix 'amq.*'", resource.kind(), resource.name());
    }
  }

  public static void requireNotDefault(String exchange) {
    if (exchange.isEmpty()) {
      throw ReplyCode.ACCESS_REFUSED.error("operation not permitted on the default exchange");
    }
  }
}
