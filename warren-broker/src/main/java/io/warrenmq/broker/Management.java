package io.warrenmq.broker;

import static io.warrenmq.broker.Translation.outward;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.warrenmq.broker.BrokerException.Reason;
import io.warrenmq.broker.auth.User;
import io.warrenmq.broker.capacity.Alarms;
import io.warrenmq.broker.connection.ConnectionState;
import io.warrenmq.broker.connection.Services;
import io.warrenmq.broker.routing.ExchangeDeclaration;
import io.warrenmq.broker.routing.VirtualHost;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Looks at a broker and changes it, without a connection. Safe for any thread. A change is durable
 * when its method returns, and one that is refused throws {@link BrokerException}.
 */
public final class Management {
  private final Node node;
  private final Services services;

  Management(Node node) {
    this.node = node;
    this.services = node.services;
  }

  public List<String> virtualHosts() {
    return services.hosts().all().stream().map(VirtualHost::name).toList();
  }

  /** Its queues, exchanges, bindings, policies and messages, with every right. */
  public VirtualHostManagement virtualHost(String name) {
    return new VirtualHostManagement(node, host(name), services.users().owner());
  }

  /** Does nothing if it exists. */
  public void addVirtualHost(String name) {
    node.change(() -> services.hosts().add(Translation.name("vhost", name)));
  }

  /** Closes its connections, and deletes all that it holds. Does nothing if there is none. */
  public void deleteVirtualHost(String name) {
    node.server.closeConnections(
        session -> session.host().name().equals(name), "vhost '" + name + "' is down");
    node.change(() -> {
      services.hosts().delete(name);
      services.users().forgetVirtualHost(name);
    });
  }

  /** By name. The user in {@link Broker#uri} is not among them. */
  public List<Definitions.User> users() {
    return services.users().all().stream().map(Translation::outward).toList();
  }

  public Optional<Definitions.User> user(String name) {
    return Optional.ofNullable(services.users().find(name)).map(Translation::outward);
  }

  /** One of {@link #users}, if the password is right and the peer may use it. */
  public Optional<Definitions.User> authenticate(String name, String password, SocketAddress peer) {
    return Optional.ofNullable(services.users().authenticate(name, password.getBytes(UTF_8), peer))
        .filter(user -> !user.equals(services.users().owner()))
        .map(Translation::outward);
  }

  /** Adds a user, or gives one that exists a new password and tags. */
  public void putUser(String name, String password, String... tags) {
    putUser(Definitions.User.withPassword(name, password, List.of(tags)));
  }

  /** The same, with the hash of a password. */
  public void putUser(Definitions.User user) {
    node.change(() -> services.users().put(user.name(), Translation.password(user), user.tags()));
  }

  /** Closes the user's connections too. Does nothing if there is none. */
  public void deleteUser(String name) {
    node.change(() -> services.users().delete(name));
    node.server.closeConnections(
        session -> session.access().user().name().equals(name), "user '" + name + "' is deleted");
  }

  /** By user, then by virtual host. */
  public List<Definitions.Permission> permissions() {
    return users().stream().flatMap(user -> permissions(user.name()).stream()).toList();
  }

  /** By virtual host; none if there is no such user. */
  public List<Definitions.Permission> permissions(String userName) {
    List<Definitions.Permission> all = new ArrayList<>();
    User user = services.users().find(userName);
    if (user != null) {
      new TreeMap<>(user.permissions()).forEach((host, may) -> all.add(outward(host, user, may)));
    }
    return all;
  }

  /** Lets a user into a virtual host. Each pattern is a regular expression for names. */
  public void setPermissions(
      String user, String virtualHost, String configure, String write, String read) {
    var given = new Definitions.Permission(user, virtualHost, configure, write, read);
    node.change(() -> {
      if (!services.users().permit(user, host(virtualHost).name(), Translation.inward(given))) {
        throw new BrokerException(Reason.NOT_FOUND, "no user '" + user + "'");
      }
    });
  }

  public void clearPermissions(String user, String virtualHost) {
    node.change(() -> services.users().permit(user, virtualHost, null));
  }

  /**
   * All that another broker would need to take this one's place. That leaves out the built-in
   * exchanges, and the queues that are exclusive or named by the broker, with their bindings.
   */
  public Definitions definitions() {
    List<Definitions.Policy> policies = new ArrayList<>();
    List<Definitions.Exchange> exchanges = new ArrayList<>();
    List<Definitions.Queue> queues = new ArrayList<>();
    List<Definitions.Binding> bindings = new ArrayList<>();
    List<String> names = virtualHosts();
    for (String name : names) {
      VirtualHostManagement host = virtualHost(name);
      policies.addAll(host.policies());
      host(name).exchanges().stream()
          .filter(exchange -> !ExchangeDeclaration.BUILT_IN.contains(exchange))
          .sorted(Comparator.comparing(ExchangeDeclaration::name))
          .forEach(exchange -> exchanges.add(outward(name, exchange)));
      List<QueueInfo> lasting =
          host.queues().stream()
              .filter(queue -> !queue.exclusive() && !queue.name().startsWith("amq."))
              .toList();
      lasting.forEach(queue -> queues.add(queue.definition()));
      Set<String> kept = lasting.stream().map(QueueInfo::name).collect(Collectors.toSet());
      host.bindings().stream()
          .filter(binding -> binding.toExchange() || kept.contains(binding.destination()))
          .forEach(bindings::add);
    }
    return new Definitions(names, users(), permissions(), policies, exchanges, queues, bindings);
  }

  /**
   * Adds these to what the broker has; a user, permission or policy replaces its namesake. All are
   * checked first: if any is refused, the exception names it and nothing has changed.
   */
  public void importDefinitions(Definitions definitions) {
    DefinitionsImport.run(node, definitions);
  }

  /** With their channels and consumers, the oldest first. */
  public List<ConnectionInfo> connections() {
    return node.server.connections().stream()
        .map(ConnectionInfo::of)
        .sorted(Comparator.comparing(ConnectionInfo::connectedAt))
        .toList();
  }

  /** Closes the one with this {@link ConnectionInfo#name}, if any, with 320 CONNECTION_FORCED. */
  public void closeConnection(String name, String reason) {
    for (ConnectionState state : node.server.connections()) {
      if (ConnectionInfo.name(state.peer(), state.local()).equals(name)) {
        node.server.closeConnections(state.session()::equals, reason);
      }
    }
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

  public ResourceInfo resources() {
    Set<Alarms.Cause> raised = services.alarms().raised().keySet();
    return new ResourceInfo(
        services.memory().used(),
        services.limits().memoryBudget(),
        raised.contains(Alarms.Cause.MEMORY),
        services.limits().minFreeDisk(),
        raised.contains(Alarms.Cause.DISK_SPACE));
  }

  /** Expires what is due now. Without it, a jump of the clock is noticed within 250 ms. */
  public void runTimers() {
    node.timers.runDue();
  }

  private VirtualHost host(String name) {
    VirtualHost host = services.hosts().find(name);
    if (host == null) {
      throw new BrokerException(Reason.NOT_FOUND, "no vhost '" + name + "'");
    }
    return host;
  }
}
