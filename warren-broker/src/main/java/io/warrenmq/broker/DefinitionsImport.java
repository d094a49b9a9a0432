package io.warrenmq.broker;

import static io.warrenmq.broker.Translation.inward;
import static io.warrenmq.broker.protocol.ReplyCode.NOT_FOUND;

import io.warrenmq.broker.auth.Access;
import io.warrenmq.broker.auth.PasswordHash;
import io.warrenmq.broker.auth.Permission;
import io.warrenmq.broker.auth.Users;
import io.warrenmq.broker.protocol.AmqpException;
import io.warrenmq.broker.protocol.Field;
import io.warrenmq.broker.protocol.Resource;
import io.warrenmq.broker.queue.QueueArguments;
import io.warrenmq.broker.queue.QueueDeclaration;
import io.warrenmq.broker.routing.Binding;
import io.warrenmq.broker.routing.ExchangeDeclaration;
import io.warrenmq.broker.routing.Names;
import io.warrenmq.broker.routing.Policy;
import io.warrenmq.broker.routing.Session;
import io.warrenmq.broker.routing.VirtualHost;
import io.warrenmq.broker.routing.VirtualHosts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Tries all definitions on a picture of the broker, and only if none is refused on the broker. */
final class DefinitionsImport {
  private static final int PROBLEMS_NAMED = 20;

  /** A virtual host as it will be. */
  private static final class Picture {
    final Map<String, ExchangeDeclaration> exchanges = new HashMap<>();
    final Map<String, QueueDeclaration> queues = new HashMap<>();
    final Set<Binding> bindings = new HashSet<>();
    final List<Consumer<Session>> steps = new ArrayList<>();
    final List<Policy> policies = new ArrayList<>();
  }

  private final Users users;
  private final VirtualHosts hosts;
  private final Map<String, Picture> pictures = new HashMap<>();
  private final Set<String> newUsers = new HashSet<>();
  private final List<Runnable> steps = new ArrayList<>();
  private final List<String> problems = new ArrayList<>();

  private DefinitionsImport(Node node) {
    this.users = node.services.users();
    this.hosts = node.services.hosts();
  }

  static void run(Node node, Definitions all) {
    DefinitionsImport plan = new DefinitionsImport(node);
    plan.check(all);
    node.change(plan::apply);
  }

  private void check(Definitions all) {
    for (VirtualHost host : hosts.all()) {
      Picture picture = pictureOf(host.name());
      host.exchanges().forEach(exchange -> picture.exchanges.put(exchange.name(), exchange));
      host.queues().forEach(queue -> picture.queues.put(queue.name(), queue.declaration()));
      host.bindings().forEach(binding -> picture.bindings.add(Translation.widened(binding)));
    }
    each(all.virtualHosts(), name -> "vhost '" + name + "'", this::planHost);
    each(all.users(), user -> "user '" + user.name() + "'", this::plan);
    each(all.permissions(), may -> "permissions of '" + may.user() + "'", this::plan);
    each(all.exchanges(), exchange -> "exchange '" + exchange.name() + "'", this::plan);
    each(all.queues(), queue -> "queue '" + queue.name() + "'", this::plan);
    each(
        all.bindings(),
        it -> "binding '" + it.source() + "' to '" + it.destination() + "'",
        this::plan);
    each(all.policies(), policy -> "policy '" + policy.name() + "'", this::plan);
    if (!problems.isEmpty()) {
      int unnamed = problems.size() - PROBLEMS_NAMED;
      throw new BrokerException(
          BrokerException.Reason.INVALID,
          "nothing was imported: "
              + problems.stream().limit(PROBLEMS_NAMED).collect(Collectors.joining("; "))
              + (unnamed > 0 ? "; and " + unnamed + " more" : ""));
    }
  }

  private <T> void each(List<T> definitions, Function<T, String> label, Consumer<T> plan) {
    for (T definition : definitions) {
      try {
        plan.accept(definition);
      } catch (AmqpException refusal) {
        problems.add(label.apply(definition) + ": " + refusal.detail());
      }
    }
  }

  private Picture pictureOf(String host) {
    return pictures.computeIfAbsent(host, _ -> new Picture());
  }

  private Picture existing(String host) {
    if (!pictures.containsKey(host)) {
      throw NOT_FOUND.error("no vhost '%s'", host);
    }
    return pictureOf(host);
  }

  private void planHost(String name) {
    Picture picture = pictureOf(Translation.name("vhost", name));
    ExchangeDeclaration.BUILT_IN.forEach(builtIn -> picture.exchanges.put(builtIn.name(), builtIn));
    steps.add(() -> hosts.add(name));
  }

  private void plan(Definitions.User user) {
    newUsers.add(user.name());
    PasswordHash password = Translation.password(user);
    steps.add(() -> users.put(user.name(), password, user.tags()));
  }

  private void plan(Definitions.Permission given) {
    existing(given.virtualHost());
    if (!newUsers.contains(given.user()) && users.find(given.user()) == null) {
      throw NOT_FOUND.error("no such user");
    }
    Permission permission = inward(given);
    steps.add(() -> users.permit(given.user(), given.virtualHost(), permission));
  }

  private void plan(Definitions.Exchange given) {
    Picture host = existing(given.virtualHost());
    ExchangeDeclaration exchange = inward(given);
    Resource resource = Resource.exchange(exchange.name(), given.virtualHost());
    ExchangeDeclaration current = host.exchanges.putIfAbsent(exchange.name(), exchange);
    if (current != null) {
      exchange.checkEquivalent(current, resource);
      return;
    }
    Names.requireDeclarable(resource);
    Field alternate = exchange.arguments().get(ExchangeDeclaration.ALTERNATE);
    if (alternate != null) {
      resource.requireName(ExchangeDeclaration.ALTERNATE, alternate);
    }
    host.steps.add(session -> session.declare(exchange));
  }

  private void plan(Definitions.Queue given) {
    Picture host = existing(given.virtualHost());
    QueueDeclaration queue = inward(given);
    Resource resource = Resource.queue(queue.name(), given.virtualHost());
    QueueDeclaration current = host.queues.putIfAbsent(queue.name(), queue);
    Names.requireDeclarable(resource);
    QueueArguments.check(queue, resource);
    if (current != null) {
      QueueArguments.checkEquivalent(queue, current, resource);
    } else {
      host.steps.add(session -> session.declare(queue));
    }
  }

  private void plan(Definitions.Binding given) {
    Picture host = existing(given.virtualHost());
    Binding binding = inward(given);
    Names.requireNotDefault(given.source());
    exchange(host, given.source(), given).type().check(binding);
    if (given.toExchange()) {
      Names.requireNotDefault(given.destination());
      exchange(host, given.destination(), given);
    } else {
      QueueDeclaration queue = host.queues.get(given.destination());
      if (queue == null || queue.exclusive()) {
        throw Resource.queue(given.destination(), given.virtualHost()).notFound();
      }
    }
    if (host.bindings.add(binding)) {
      host.steps.add(session -> session.bind(binding));
    }
  }

  private static ExchangeDeclaration exchange(Picture host, String name, Definitions.Binding of) {
    ExchangeDeclaration exchange = host.exchanges.get(name);
    if (exchange == null) {
      throw Resource.exchange(name, of.virtualHost()).notFound();
    }
    return exchange;
  }

  private void plan(Definitions.Policy policy) {
    existing(policy.virtualHost()).policies.add(inward(policy));
  }

  private void apply() {
    steps.forEach(Runnable::run);
    pictures.forEach((name, picture) -> {
      if (picture.steps.isEmpty() && picture.policies.isEmpty()) {
        return;
      }
      VirtualHost host = Objects.requireNonNull(hosts.find(name), name);
      Session session = new Session(host, new Access(users, users.owner()));
      picture.steps.forEach(step -> step.accept(session));
      // Last, since a new limit may dead-letter at once, and the way for that must be there.
      host.putPolicies(picture.policies);
    });
  }
}
