package io.warrenmq.broker.connection;

import io.netty.buffer.ByteBuf;
import io.warrenmq.broker.protocol.FieldTable;
import io.warrenmq.broker.protocol.Message;
import io.warrenmq.broker.protocol.Method;
import io.warrenmq.broker.protocol.ReplyCode;
import io.warrenmq.broker.protocol.Wire;
import io.warrenmq.broker.queue.Queue;
import io.warrenmq.broker.queue.QueueDeclaration;
import io.warrenmq.broker.queue.QueueStats;
import io.warrenmq.broker.routing.Binding;
import io.warrenmq.broker.routing.ExchangeDeclaration;
import io.warrenmq.broker.routing.ExchangeType;
import io.warrenmq.broker.routing.Names;
import io.warrenmq.broker.routing.Session;
import java.util.function.UnaryOperator;

/** A channel's exchange and queue methods. Each is answered once what it changed is durable. */
final class Declarations {
  private final Channel channel;
  private final Session session;
  private final Services services;
  private String lastDeclaredQueue = "";

  Declarations(Channel channel, Services services) {
    this.channel = channel;
    this.session = channel.session;
    this.services = services;
  }

  /** The arguments start after the reserved field that all of these methods have. */
  void onMethod(int method, ByteBuf in) {
    switch (method) {
      case Method.EXCHANGE_DECLARE -> declareExchange(in);
      case Method.EXCHANGE_DELETE -> deleteExchange(in);
      case Method.EXCHANGE_BIND, Method.EXCHANGE_UNBIND ->
          bindExchange(method == Method.EXCHANGE_BIND, in);
      case Method.QUEUE_DECLARE -> declareQueue(in);
      case Method.QUEUE_BIND, Method.QUEUE_UNBIND -> bindQueue(method == Method.QUEUE_BIND, in);
      case Method.QUEUE_PURGE -> purgeQueue(in);
      case Method.QUEUE_DELETE -> deleteQueue(in);
      default -> throw new IllegalArgumentException(Method.describe(method));
    }
  }

  private static boolean bit(int flags, int index) {
    return (flags >> index & 1) != 0;
  }

  private static String readName(ByteBuf in) {
    return Names.clean(Wire.readShortString(in));
  }

  /** An empty name stands for the queue that the channel declared last. */
  String orLastDeclared(String queue) {
    if (queue.isEmpty() && lastDeclaredQueue.isEmpty()) {
      throw ReplyCode.NOT_FOUND.error("no previously declared queue");
    }
    return queue.isEmpty() ? lastDeclaredQueue : queue;
  }

  private void declareExchange(ByteBuf in) {
    String name = readName(in);
    String type = Wire.readShortString(in);
    int flags = in.readByte();
    FieldTable arguments = Wire.readTable(in);
    if (bit(flags, 0)) {
      session.requireExchange(name);
    } else {
      session.declare(
          new ExchangeDeclaration(
              name,
              ExchangeType.named(type),
              bit(flags, 1),
              bit(flags, 2),
              bit(flags, 3),
              arguments));
    }
    reply(bit(flags, 4), Method.EXCHANGE_DECLARE_OK, out -> out);
  }

  private void deleteExchange(ByteBuf in) {
    String name = readName(in);
    int flags = in.readByte();
    session.deleteExchange(name, bit(flags, 0));
    reply(bit(flags, 1), Method.EXCHANGE_DELETE_OK, out -> out);
  }

  private void bindExchange(boolean bind, ByteBuf in) {
    Binding.Destination destination = Binding.Destination.exchange(readName(in));
    String source = readName(in);
    String key = Wire.readShortString(in);
    boolean noWait = bit(in.readByte(), 0);
    apply(bind, new Binding(source, destination, key, Wire.readTable(in)));
    reply(noWait, bind ? Method.EXCHANGE_BIND_OK : Method.EXCHANGE_UNBIND_OK, out -> out);
  }

  private void bindQueue(boolean bind, ByteBuf in) {
    String named = readName(in);
    String queue = orLastDeclared(named);
    String source = readName(in);
    String key = Wire.readShortString(in);
    boolean noWait = bind && bit(in.readByte(), 0);
    String effectiveKey = named.isEmpty() && key.isEmpty() ? queue : key;
    apply(
        bind,
        new Binding(source, Binding.Destination.queue(queue), effectiveKey, Wire.readTable(in)));
    reply(noWait, bind ? Method.QUEUE_BIND_OK : Method.QUEUE_UNBIND_OK, out -> out);
  }

  private void apply(boolean bind, Binding binding) {
    if (bind) {
      session.bind(binding);
    } else {
      session.unbind(binding);
    }
  }

  private void declareQueue(ByteBuf in) {
    String name = readName(in);
    int flags = in.readByte();
    FieldTable arguments = Wire.readTable(in);
    if (name.equals(Message.DIRECT_REPLY_TO) || name.startsWith(Message.DIRECT_REPLY_TO + ".")) {
      session.requireReplyQueue(name);
      reply(bit(flags, 4), Method.QUEUE_DECLARE_OK, out -> out.shortString(name).count(0).count(1));
      return;
    }
    Queue queue =
        bit(flags, 0)
            ? session.queue(name)
            : session.declare(
                new QueueDeclaration(name, bit(flags, 1), bit(flags, 2), bit(flags, 3), arguments));
    QueueStats stats = queue.touch();
    lastDeclaredQueue = queue.name();
    reply(
        bit(flags, 4),
        Method.QUEUE_DECLARE_OK,
        out -> out.shortString(queue.name()).count(stats.ready()).count(stats.consumers()));
  }

  private void purgeQueue(ByteBuf in) {
    Queue queue = session.queueToRead(orLastDeclared(Wire.readShortString(in)));
    boolean noWait = bit(in.readByte(), 0);
    long count = services.journal().atomically(queue::purge);
    if (!noWait) {
      long batch = queue.declaration().durable() ? services.journal().latestBatch() : 0;
      channel.replyAfter(batch, Method.QUEUE_PURGE_OK, out -> out.count(count));
    }
  }

  private void deleteQueue(ByteBuf in) {
    String name = orLastDeclared(readName(in));
    int flags = in.readByte();
    long count = session.deleteQueue(name, bit(flags, 0), bit(flags, 1));
    reply(bit(flags, 2), Method.QUEUE_DELETE_OK, out -> out.count(count));
  }

  /** It waits for the changes of others too, as this one may have found its work done by them. */
  private void reply(boolean noWait, int method, UnaryOperator<Outbound> arguments) {
    if (!noWait) {
      channel.replyAfter(services.store().definitions().latestBatch(), method, arguments);
    }
  }
}
