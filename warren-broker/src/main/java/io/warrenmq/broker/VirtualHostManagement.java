package io.warrenmq.broker;

import static io.warrenmq.broker.Translation.inward;
import static io.warrenmq.broker.Translation.outward;
import static io.warrenmq.broker.Translation.refusing;

import io.warrenmq.broker.BrokerException.Reason;
import io.warrenmq.broker.auth.Access;
import io.warrenmq.broker.auth.User;
import io.warrenmq.broker.routing.Binding;
import io.warrenmq.broker.routing.ExchangeDeclaration;
import io.warrenmq.broker.routing.Session;
import io.warrenmq.broker.routing.Trace;
import io.warrenmq.broker.routing.VirtualHost;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Looks at one virtual host and changes it, with the guarantees of {@link Management}. Changes pass
 * the checks that a client's would.
 */
public final class VirtualHostManagement {
  private final Node node;
  private final VirtualHost host;
  private final Session session;

  VirtualHostManagement(Node node, VirtualHost host, User user) {
    this.node = node;
    this.host = host;
    this.session = new Session(host, new Access(node.services.users(), user));
  }

  public String name() {
    return host.name();
  }

  /**
   * The same, but whatever a client could do too takes this user's permissions. Listings and
   * policies do not.
   */
  public VirtualHostManagement as(String userName) {
    User user = node.services.users().find(userName);
    if (user == null || !user.permissions().containsKey(name())) {
      throw new BrokerException(
          Reason.ACCESS_REFUSED,
          "access to vhost '" + name() + "' refused for user '" + userName + "'");
    }
    return new VirtualHostManagement(node, host, user);
  }

  /** To publish, browse, take and replay. */
  public MessageManagement messages() {
    return new MessageManagement(node, session);
  }

  /** Over all its queues. What counts from the start includes those that are deleted. */
  public Counts counts() {
    return Counts.of(host.stats());
  }

  /** By name. */
  public List<QueueInfo> queues() {
    return host.queues().stream()
        .map(queue -> QueueInfo.of(host, queue))
        .sorted(Comparator.comparing(QueueInfo::name))
        .toList();
  }

  public int queueCount() {
    return host.queues().size();
  }

  public Optional<QueueInfo> queue(String name) {
    return Optional.ofNullable(host.findQueue(name)).map(queue -> QueueInfo.of(host, queue));
  }

  /** By name, with those that are built in. */
  public List<ExchangeInfo> exchanges() {
    return host.exchanges().stream()
        .sorted(Comparator.comparing(ExchangeDeclaration::name))
        .map(this::describe)
        .toList();
  }

  public Optional<ExchangeInfo> exchange(String name) {
    return Optional.ofNullable(host.findExchange(name)).map(this::describe);
  }

  private ExchangeInfo describe(ExchangeDeclaration exchange) {
    return new ExchangeInfo(
        outward(name(), exchange), Translation.outwardIfAny(name(), host.policies().of(exchange)));
  }

  /** By source, without the implicit ones of the default exchange. */
  public List<Definitions.Binding> bindings() {
    return host.bindings().stream()
        .sorted(Comparator.comparing(Binding::source))
        .map(binding -> outward(name(), binding))
        .toList();
  }

  /** The strongest first. */
  public List<Definitions.Policy> policies() {
    return host.policies().all().stream().map(policy -> outward(name(), policy)).toList();
  }

  /** Where a message with this key and these headers would go. Nothing is published. */
  public RouteInfo route(String exchange, String routingKey, Map<String, ?> headers) {
    if (host.findExchange(exchange) == null) {
      throw new BrokerException(Reason.NOT_FOUND, "no exchange '" + exchange + "'");
    }
    Trace trace = refusing(() -> host.trace(exchange, routingKey, Translation.table(headers)));
    return new RouteInfo(
        trace.queues().stream().map(queue -> queue.name()).sorted().toList(),
        trace.bindings().stream().distinct().map(binding -> outward(name(), binding)).toList(),
        trace.alternates());
  }

  /** Does nothing if an equivalent one exists. */
  public void declare(Definitions.Queue queue) {
    change(queue.virtualHost(), () -> session.declare(inward(queue)).touch());
  }

  /** Does nothing if an equivalent one exists. */
  public void declare(Definitions.Exchange exchange) {
    change(exchange.virtualHost(), () -> session.declare(inward(exchange)));
  }

  public void bind(Definitions.Binding binding) {
    change(binding.virtualHost(), () -> session.bind(existingOr(inward(binding))));
  }

  /** Does nothing if there is none. */
  public void unbind(Definitions.Binding binding) {
    change(binding.virtualHost(), () -> session.unbind(existingOr(inward(binding))));
  }

  /** A client may have made the same binding with narrower integers. */
  private Binding existingOr(Binding given) {
    return host.bindingsTo(given.destination()).stream()
        .filter(existing -> Translation.widened(existing).equals(given))
        .findFirst()
        .orElse(given);
  }

  /** With its messages. Does nothing if there is none. */
  public void deleteQueue(String name, boolean ifUnused, boolean ifEmpty) {
    node.change(() -> session.deleteQueue(name, ifUnused, ifEmpty));
  }

  /** Does nothing if there is none. */
  public void deleteExchange(String name, boolean ifUnused) {
    node.change(() -> session.deleteExchange(name, ifUnused));
  }

  /** Adds or replaces it. It takes effect at once on the queues and exchanges that exist. */
  public void putPolicy(Definitions.Policy policy) {
    change(policy.virtualHost(), () -> host.putPolicies(List.of(inward(policy))));
  }

  /** Does nothing if there is none. */
  public void deletePolicy(String name) {
    node.change(() -> host.deletePolicy(name));
  }

  private void change(String meantFor, Runnable change) {
    if (!meantFor.equals(name())) {
      throw new BrokerException(
          Reason.INVALID, "that is for vhost '" + meantFor + "', not '" + name() + "'");
    }
    node.change(change);
  }
}
