package io.warrenmq.broker;

import io.warrenmq.broker.auth.PasswordHash;
import io.warrenmq.broker.auth.Permission;
import io.warrenmq.broker.capacity.Alarms;
import io.warrenmq.broker.connection.Services;
import io.warrenmq.broker.protocol.AmqpException;
import io.warrenmq.broker.protocol.Resource;
import io.warrenmq.broker.queue.Browser;
import io.warrenmq.broker.queue.Queue;
import io.warrenmq.broker.routing.VirtualHost;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Looks at a broker and changes it, without a connection. Safe for any thread. A change is durable
 * when its method returns, and one that is refused throws {@link BrokerException}.
 */
public final class Management {
  private static final long BROWSED_BYTES = 64 << 20;

  private final Node node;
  private final Services services;

  Management(Node node) {
    this.node = node;
    this.services = node.services;
  }

  public List<String> virtualHosts() {
    return services.hosts().all().stream().map(VirtualHost::name).toList();
  }

  /** Does nothing if it exists. */
  public void addVirtualHost(String name) {
    change(() -> services.hosts().add(name));
  }

  /** Closes its connections, and deletes all that it holds. Does nothing if there is none. */
  public void deleteVirtualHost(String name) {
    node.server.closeConnections(
        session -> session.host().name().equals(name), "vhost '" + name + "' is down");
    change(
        () -> {
          services.hosts().delete(name);
          services.users().forgetVirtualHost(name);
        });
  }

  /** Adds a user, or gives one that exists a new password and tags. */
  public void putUser(String name, String password, String... tags) {
    change(() -> services.users().put(name, PasswordHash.of(password), List.of(tags)));
  }

  /** Closes the user's connections too. Does nothing if there is none. */
  public void deleteUser(String name) {
    change(() -> services.users().delete(name));
    node.server.closeConnections(
        session -> session.access().user().name().equals(name), "user '" + name + "' is deleted");
  }

  /** Lets a user into a virtual host. Each pattern is a regular expression for names. */
  public void setPermissions(
      String user, String virtualHost, String configure, String write, String read) {
    Permission permission = Permission.of(configure, write, read);
    change(
        () -> {
          if (!services.users().permit(user, host(virtualHost).name(), permission)) {
            throw new BrokerException("no user '" + user + "'");
          }
        });
  }

  public void clearPermissions(String user, String virtualHost) {
    change(() -> services.users().permit(user, virtualHost, null));
  }

  /** By name. */
  public List<QueueInfo> queues(String virtualHost) {
    return host(virtualHost).queues().stream()
        .map(QueueInfo::of)
        .sorted(Comparator.comparing(QueueInfo::name))
        .toList();
  }

  public Optional<QueueInfo> queue(String virtualHost, String name) {
    return Optional.ofNullable(host(virtualHost).findQueue(name)).map(QueueInfo::of);
  }

  /** A queue's first ready messages, up to 64 MiB of them. They stay where they are. */
  public List<QueuedMessage> browse(String virtualHost, String queue, int limit) {
    Queue found = host(virtualHost).findQueue(queue);
    if (found == null) {
      throw new BrokerException("no " + Resource.queue(queue, virtualHost));
    }
    return Browser.browse(found, limit, BROWSED_BYTES).stream()
        .map(seen -> new QueuedMessage(seen.message(), seen.redelivered()))
        .toList();
  }

  /** Closes every connection with 320 CONNECTION_FORCED and the reason. */
  public void closeConnections(String reason) {
    node.server.closeConnections(session -> true, reason);
  }

  /** Closes every socket without a word, as a network failure would. */
  public void dropConnections() {
    node.server.dropConnections();
  }

  /** Blocks publishers as a resource alarm does, until {@link #unblockPublishers}. */
  public void blockPublishers(String reason) {
    services.alarms().raise(Alarms.Cause.OPERATOR, reason);
  }

  public void unblockPublishers() {
    services.alarms().clear(Alarms.Cause.OPERATOR);
  }

  /** Why publishers are blocked; empty if they are not. */
  public Optional<String> alarm() {
    return Optional.ofNullable(services.alarms().reason());
  }

  /** Expires what is due now. Without it, a jump of the clock is noticed within 250 ms. */
  public void runTimers() {
    node.timers.runDue();
  }

  private VirtualHost host(String name) {
    VirtualHost host = services.hosts().find(name);
    if (host == null) {
      throw new BrokerException("no vhost '" + name + "'");
    }
    return host;
  }

  private void change(Runnable change) {
    services.journal().beginGroup();
    try {
      change.run();
    } catch (AmqpException refusal) {
      throw new BrokerException(refusal.detail(), refusal);
    } finally {
      services.journal().endGroup();
    }
    node.awaitSync();
  }
}
