package io.warrenmq.server.http;

import io.warrenmq.broker.ConnectionInfo;
import io.warrenmq.broker.Definitions;
import io.warrenmq.broker.Management;
import io.warrenmq.broker.VirtualHostManagement;
import java.util.Collections;
import java.util.List;

/** A user who has logged in, and what that user may see. */
public record Caller(Definitions.User user, Management management) {
  public boolean is(Role role) {
    return !Collections.disjoint(role.tags, user.tags());
  }

  public void require(Role role) {
    if (!is(role)) {
      throw HttpError.forbidden("this takes the tag " + role.tags.getFirst());
    }
  }

  public List<VirtualHostManagement> visibleHosts() {
    return visibleNames().stream().map(management::virtualHost).toList();
  }

  /** To look at. Whether a host exists is hidden from those who may not see it. */
  public VirtualHostManagement host(String name) {
    if (!is(Role.MONITORING) && !visibleNames().contains(name)) {
      throw HttpError.forbidden(
          "access to vhost '" + name + "' refused for user '" + user.name() + "'");
    }
    return management.virtualHost(name);
  }

  private List<String> visibleNames() {
    return is(Role.MONITORING)
        ? management.virtualHosts()
        : management.permissions(user.name()).stream()
            .map(Definitions.Permission::virtualHost)
            .toList();
  }

  /** Those without the tag monitoring see their own alone. */
  public List<ConnectionInfo> visibleConnections() {
    boolean all = is(Role.MONITORING);
    return management.connections().stream()
        .filter(connection -> all || connection.user().equals(user.name()))
        .toList();
  }
}
