package io.warrenmq.broker.auth;

import io.warrenmq.broker.protocol.ReplyCode;
import io.warrenmq.broker.protocol.Resource;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One user's dealings with the broker, such as a connection. It is checked against the permissions
 * as they are at each moment, and it is what owns an exclusive queue.
 */
public final class Access {
  private final Users users;
  private final User user;

  public Access(Users users, User user) {
    this.users = users;
    this.user = user;
  }

  public User user() {
    return user;
  }

  public long version() {
    return users.version();
  }

  public boolean mayEnter(String virtualHost) {
    return users.permission(user, virtualHost) != null;
  }

  /** Refuses a message whose {@code user_id} names someone else. */
  public void requireMaySendAs(@Nullable String claimed) {
    if (claimed != null && !claimed.equals(user.name()) && !user.tags().contains("impersonator")) {
      throw ReplyCode.PRECONDITION_FAILED.error(
          "user_id property set to '%s' but authenticated user was '%s'", claimed, user.name());
    }
  }

  public void require(Permission.Kind kind, Resource resource) {
    boolean defaultExchange = resource.name().isEmpty() && resource.kind().equals("exchange");
    Resource checked =
        defaultExchange ? Resource.exchange("amq.default", resource.virtualHost()) : resource;
    Permission permission = users.permission(user, resource.virtualHost());
    if (permission == null || !permission.allows(kind, checked.name())) {
      throw ReplyCode.ACCESS_REFUSED.error(
          "%s access to %s refused for user '%s'",
          kind.name().toLowerCase(Locale.ROOT), checked, user.name());
    }
  }
}
