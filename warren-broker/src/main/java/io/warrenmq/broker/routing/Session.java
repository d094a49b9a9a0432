package io.warrenmq.broker.routing;

import static io.warrenmq.broker.auth.Permission.Kind.CONFIGURE;
import static io.warrenmq.broker.auth.Permission.Kind.READ;
import static io.warrenmq.broker.auth.Permission.Kind.WRITE;
import static io.warrenmq.broker.protocol.ReplyCode.ACCESS_REFUSED;
import static io.warrenmq.broker.protocol.ReplyCode.PRECONDITION_FAILED;

import io.warrenmq.broker.auth.Access;
import io.warrenmq.broker.protocol.Field;
import io.warrenmq.broker.protocol.FieldTable;
import io.warrenmq.broker.protocol.Message;
import io.warrenmq.broker.protocol.Resource;
import io.warrenmq.broker.protocol.Wire;
import io.warrenmq.broker.queue.Queue;
import io.warrenmq.broker.queue.QueueArguments;
import io.warrenmq.broker.queue.QueueDeclaration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one user does in one virtual host, with RabbitMQ's checks in RabbitMQ's order. A refusal is
 * an {@link io.warrenmq.broker.protocol.AmqpException}, and changes nothing.
 */
public final class Session {
  private final VirtualHost host;
  private final Topology topology;
  private final Access access;

  public Session(VirtualHost host, Access access) {
    this.host = host;
    this.topology = host.topology;
    this.access = access;
  }

  public VirtualHost host() {
    return host;
  }

  public Access access() {
    return access;
  }

  private Resource exchangeNamed(String name) {
    return Resource.exchange(name, host.name());
  }

  private Resource queueNamed(String name) {
    return Resource.queue(name, host.name());
  }

  private Exchange exchange(String name) {
    Exchange exchange = topology.exchange(name);
    if (exchange == null) {
      throw exchangeNamed(name).notFound();
    }
    return exchange;
  }

  public void requireExchange(String name) {
    Names.requireNotDefault(name);
    exchange(name);
  }

  public void declare(ExchangeDeclaration declared) {
    Resource resource = exchangeNamed(declared.name());
    Names.requireNotDefault(declared.name());
    access.require(CONFIGURE, resource);
    Exchange known = topology.exchange(declared.name());
    Exchange exchange = known != null ? known : host.change(() -> addIfAbsent(declared, resource));
    declared.checkEquivalent(exchange.declaration, resource);
  }

  private Exchange addIfAbsent(ExchangeDeclaration declared, Resource resource) {
    if (topology.exchange(declared.name()) == null) {
      Names.requireDeclarable(resource);
      requireMayForward(resource, declared.arguments(), ExchangeDeclaration.ALTERNATE);
      topology.add(declared);
    }
    return exchange(declared.name());
  }

  /** An argument that sends messages on to an exchange takes the rights that doing so would. */
  private void requireMayForward(Resource from, FieldTable arguments, String argument) {
    Field target = arguments.get(argument);
    if (target != null) {
      from.requireName(argument, target);
      access.require(READ, from);
      access.require(WRITE, exchangeNamed(target.text()));
    }
  }

  public void deleteExchange(String name, boolean ifUnused) {
    Resource resource = exchangeNamed(name);
    Names.requireNotDefault(name);
    if (name.startsWith(Names.RESERVED_PREFIX)) {
      throw ACCESS_REFUSED.error("deletion of system %s not allowed", resource);
    }
    access.require(CONFIGURE, resource);
    host.change(() -> {
      Exchange exchange = topology.exchange(name);
      if (exchange != null) {
        if (ifUnused && !exchange.bindings.isEmpty()) {
          throw PRECONDITION_FAILED.error("%s in use", resource);
        }
        topology.remove(exchange);
      }
    });
  }

  /** With an empty name, the broker chooses one. */
  public Queue declare(QueueDeclaration asked) {
    boolean unnamed = asked.name().isEmpty();
    if (unnamed && asked.isQuorum()) {
      throw PRECONDITION_FAILED.error(
          "Cannot declare a server-named queue for type rabbit_quorum_queue");
    }
    QueueDeclaration declared =
        unnamed
            ? new QueueDeclaration(
                Names.generate("amq.gen-"),
                asked.durable(),
                asked.exclusive(),
                asked.autoDelete(),
                asked.arguments())
            : asked;
    Resource resource = queueNamed(declared.name());
    if (!unnamed) {
      Names.requireDeclarable(resource);
    }
    access.require(CONFIGURE, resource);
    Queue known = topology.queue(declared.name());
    Queue queue =
        known != null && !known.isDeleted()
            ? known
            : host.change(() -> addIfAbsent(declared, resource));
    host.exclusive.requireUsable(queue, access);
    if (declared.exclusive() != queue.declaration().exclusive()) {
      throw ExclusiveQueues.locked(queue);
    }
    QueueArguments.checkEquivalent(declared, queue.declaration(), resource);
    return queue;
  }

  private Queue addIfAbsent(QueueDeclaration declared, Resource resource) {
    Queue existing = topology.queue(declared.name());
    if (existing != null) {
      return existing;
    }
    requireMayForward(resource, declared.arguments(), "x-dead-letter-exchange");
    QueueArguments.check(declared, resource);
    Queue queue = topology.add(declared);
    if (declared.exclusive()) {
      host.exclusive.add(queue, access);
    }
    return queue;
  }

  /** As a passive declaration finds it. */
  public Queue queue(String name) {
    return usable(topology.queue(name), name);
  }

  /** For get, consume and purge. */
  public Queue queueToRead(String name) {
    access.require(READ, queueNamed(name));
    return queue(name);
  }

  private Queue usable(@Nullable Queue queue, String name) {
    if (queue == null) {
      throw queueNamed(name).notFound();
    }
    host.exclusive.requireUsable(queue, access);
    return queue;
  }

  /** Returns how many ready messages it had. */
  public long deleteQueue(String name, boolean ifUnused, boolean ifEmpty) {
    access.require(CONFIGURE, queueNamed(name));
    return host.change(
        () -> topology.queue(name) == null ? 0 : host.delete(queue(name), ifUnused, ifEmpty));
  }

  public void bind(Binding binding) {
    requireMayBind(binding);
    host.change(() -> {
      Exchange source = exchange(binding.source());
      if (binding.destination().isExchange()) {
        exchange(binding.destination().name());
      } else {
        queue(binding.destination().name());
      }
      source.matcher.check(binding);
      topology.add(binding);
    });
  }

  public void unbind(Binding binding) {
    requireMayBind(binding);
    Binding.Destination to = binding.destination();
    host.change(() -> {
      Queue queue = to.isExchange() ? null : topology.queue(to.name());
      Exchange source = topology.exchange(binding.source());
      if (queue != null && source != null && source.bindings.containsKey(binding)) {
        host.exclusive.requireUsable(queue, access);
      }
      topology.removeAll(List.of(binding));
    });
  }

  private void requireMayBind(Binding binding) {
    Binding.Destination to = binding.destination();
    Wire.requireShortString(binding.key());
    access.require(WRITE, to.isExchange() ? exchangeNamed(to.name()) : queueNamed(to.name()));
    if (to.isExchange()) {
      Names.requireNotDefault(to.name());
    }
    Names.requireNotDefault(binding.source());
    access.require(READ, exchangeNamed(binding.source()));
  }

  public void requireMayPublish(String exchange) {
    Resource resource = exchangeNamed(exchange);
    access.require(WRITE, resource);
    if (exchange(exchange).declaration.internal()) {
      throw ACCESS_REFUSED.error("cannot publish to internal %s", resource);
    }
  }

  /** Where a message goes that {@link #requireMayPublish} has let through. */
  public Route route(Message message) {
    List<String> keys = new ArrayList<>(1);
    keys.add(message.address().routingKey());
    keys.addAll(message.copyKeys("CC"));
    keys.addAll(message.copyKeys("BCC"));
    return host.route(message.address().exchange(), keys, () -> message.properties().headers());
  }

  /** The hidden queue behind direct reply-to. It goes with its consumer. */
  public Queue newReplyQueue() {
    String name = Names.generate(Message.DIRECT_REPLY_TO + ".");
    QueueDeclaration declared = new QueueDeclaration(name, false, false, true, FieldTable.EMPTY);
    return host.change(() -> topology.addReplyQueue(declared));
  }

  /** Refuses a direct reply-to address at which nobody listens any more. */
  public void requireReplyQueue(String name) {
    if (!name.equals(Message.DIRECT_REPLY_TO)) {
      usable(topology.queueOrReplyQueue(name), name);
    }
  }

  /** Deletes the exclusive queues that it declared. */
  public void close() {
    if (host.exclusive.hasAny(access)) {
      host.tidy(
          () -> host.exclusive.ownedBy(access).forEach(queue -> host.delete(queue, false, false)));
    }
  }
}
