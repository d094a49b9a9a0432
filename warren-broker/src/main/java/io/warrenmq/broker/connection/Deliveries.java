package io.warrenmq.broker.connection;

import static io.warrenmq.broker.protocol.ReplyCode.NOT_ALLOWED;
import static io.warrenmq.broker.protocol.ReplyCode.NOT_IMPLEMENTED;
import static io.warrenmq.broker.protocol.ReplyCode.PRECONDITION_FAILED;

import io.netty.buffer.ByteBuf;
import io.warrenmq.broker.protocol.FieldTable;
import io.warrenmq.broker.protocol.Message;
import io.warrenmq.broker.protocol.Method;
import io.warrenmq.broker.protocol.Wire;
import io.warrenmq.broker.queue.Consumer;
import io.warrenmq.broker.queue.Entry;
import io.warrenmq.broker.queue.Outcome;
import io.warrenmq.broker.queue.Queue;
import io.warrenmq.broker.queue.SharedPrefetch;
import io.warrenmq.broker.routing.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The consuming half of a channel: subscriptions, deliveries and their acknowledgements. */
final class Deliveries {
  private final Channel channel;
  private final Connection connection;
  private final Outbound out;
  private final Map<String, Subscription> subscriptions = new LinkedHashMap<>();
  private final SharedPrefetch sharedPrefetch = new SharedPrefetch();
  final Unacked unacked = new Unacked();

  /** Acknowledgements that come in a row are settled together. */
  private final List<Entry> acknowledged = new ArrayList<>();

  private final Unacked.Taker acknowledge = (_, entry, _) -> acknowledged.add(entry);
  private List<Entry> spareBatch = new ArrayList<>();
  private @Nullable Subscription replies;
  private int prefetch;
  private long lastTag;

  Deliveries(Channel channel, Connection connection) {
    this.channel = channel;
    this.connection = connection;
    this.out = connection.out;
  }

  Collection<Subscription> subscriptions() {
    return subscriptions.values();
  }

  int prefetch() {
    return prefetch;
  }

  long delivered() {
    return lastTag;
  }

  void onQos(ByteBuf in) {
    long size = in.readUnsignedInt();
    int count = in.readUnsignedShort();
    boolean global = (in.readByte() & 1) != 0;
    if (size != 0) {
      throw NOT_IMPLEMENTED.error("prefetch_size!=0 (%d)", size);
    }
    if (global || sharedPrefetch.isLimited()) {
      sharedPrefetch.limit(global ? count : 0, unacked.entries());
      resumeAll();
    }
    if (!global) {
      prefetch = count;
    }
    out.method(channel.number, Method.BASIC_QOS_OK).end();
  }

  void onConsume(ByteBuf in) {
    String queueName = channel.readQueueName(in.skipBytes(Short.BYTES));
    String askedTag = Wire.readShortString(in);
    int flags = in.readByte();
    FieldTable arguments = Wire.readTable(in);
    if (subscriptions.containsKey(askedTag)) {
      throw NOT_ALLOWED.error("attempt to reuse consumer tag '%s'", askedTag);
    }
    String tag = askedTag.isEmpty() ? Names.generate("amq.ctag-") : askedTag;
    boolean noAck = (flags & 2) != 0;
    boolean forReplies = queueName.equals(Message.DIRECT_REPLY_TO);
    Queue queue = forReplies ? newReplyQueue(noAck) : channel.session.queueToRead(queueName);
    Consumer.Options options =
        new Consumer.Options(
            tag, noAck, (flags & 4) != 0, prefetch, forReplies ? FieldTable.EMPTY : arguments);
    SharedPrefetch shared = forReplies ? new SharedPrefetch() : sharedPrefetch;
    Subscription subscription = new Subscription(queue, options, shared, this, connection);
    queue.subscribe(subscription.consumer);
    subscriptions.put(tag, subscription);
    if (forReplies) {
      replies = subscription;
    }
    if ((flags & 8) == 0) {
      out.method(channel.number, Method.BASIC_CONSUME_OK).shortString(tag).end();
    }
  }

  private Queue newReplyQueue(boolean noAck) {
    if (replies != null) {
      throw PRECONDITION_FAILED.error("reply consumer already set");
    }
    if (!noAck) {
      throw PRECONDITION_FAILED.error("reply consumer cannot acknowledge");
    }
    return channel.session.newReplyQueue();
  }

  String replyAddress() {
    if (replies == null) {
      throw PRECONDITION_FAILED.error("fast reply consumer does not exist");
    }
    return replies.consumer.queue().name();
  }

  void onCancel(ByteBuf in) {
    String tag = Wire.readShortString(in);
    boolean noWait = (in.readByte() & 1) != 0;
    Subscription subscription = subscriptions.get(tag);
    if (subscription != null) {
      end(subscription);
    }
    if (!noWait) {
      out.method(channel.number, Method.BASIC_CANCEL_OK).shortString(tag).end();
    }
  }

  void onQueueDeleted(Subscription subscription) {
    if (subscriptions.get(subscription.tag()) == subscription) {
      connection.deliverReady();
      end(subscription);
      if (connection.clientSupports("consumer_cancel_notify")) {
        out.method(channel.number, Method.BASIC_CANCEL)
            .shortString(subscription.tag())
            .bit(true)
            .end();
      }
    }
  }

  private void end(Subscription subscription) {
    subscriptions.remove(subscription.tag());
    if (replies == subscription) {
      replies = null;
    }
    subscription.consumer.queue().release(List.of(subscription.consumer), List.of());
    resumeIfShared();
  }

  /** Sends what the queue has set aside for the subscription. */
  void deliver(Subscription subscription) {
    Consumer consumer = subscription.consumer;
    List<Entry> batch = consumer.queue().take(consumer, spareBatch);
    boolean noAck = consumer.options().noAck();
    long now = connection.loop.roughNanos();
    for (int i = 0; i < batch.size(); i++) {
      Entry entry = batch.get(i);
      out.method(channel.number, Method.BASIC_DELIVER).raw(subscription.encodedTag);
      Message message = describe(entry, noAck, now);
      out.endWith(channel.number, message);
    }
    batch.clear();
    spareBatch = batch;
  }

  /** Gives a delivery its tag, and writes the arguments that deliver and get-ok share. */
  private Message describe(Entry entry, boolean noAck, long nowNanos) {
    lastTag++;
    if (!noAck) {
      unacked.add(lastTag, entry, nowNanos);
    }
    Message message = entry.send();
    out.longInt(lastTag).bit(entry.redelivered()).raw(message.address().bytes());
    return message;
  }

  /** Returns false if the message must be read from disk first. */
  boolean onGet(ByteBuf in) {
    Queue queue = channel.session.queueToRead(channel.readQueueName(in.skipBytes(Short.BYTES)));
    boolean noAck = (in.readByte() & 1) != 0;
    Queue.Got got = queue.get(noAck, connection.resumeLater);
    if (got == null) {
      return false;
    }
    Entry entry = got.entry();
    if (entry == null) {
      out.method(channel.number, Method.BASIC_GET_EMPTY).shortString("").end();
    } else {
      out.method(channel.number, Method.BASIC_GET_OK);
      Message message = describe(entry, noAck, connection.loop.roughNanos());
      out.count(got.remaining()).endWith(channel.number, message);
    }
    return true;
  }

  void settle(long tag, boolean multiple, Outcome outcome) {
    Transaction transaction = channel.transaction();
    if (transaction != null) {
      transaction.settle(unacked, tag, multiple, outcome);
    } else if (outcome == Outcome.ACK) {
      connection.gatherAcks(this);
      unacked.take(tag, multiple, acknowledge);
    } else {
      List<Entry> entries = new ArrayList<>(1);
      unacked.take(tag, multiple, (_, entry, _) -> entries.add(entry));
      settleTogether(() -> outcome.settle(entries));
    }
  }

  void settleAcks() {
    Outcome.ACK.settle(acknowledged);
    acknowledged.clear();
    resumeIfShared();
  }

  void onRecover(ByteBuf in) {
    if ((in.readByte() & 1) == 0) {
      throw NOT_IMPLEMENTED.error("requeue=false");
    }
    settleTogether(() -> Outcome.REQUEUE.settle(unacked.takeAll()));
  }

  /**
   * In RabbitMQ's order: the settlements, then the room that they free, then their dead letters.
   */
  void settleTogether(Runnable settlements) {
    Outcome.together(() -> {
      settlements.run();
      resumeIfShared();
    });
  }

  /** Room that one queue's consumer gave back may be room for that of another. */
  private void resumeIfShared() {

    if (sharedPrefetch.isLimited()) {
      resumeAll();
    }
  }

  private void resumeAll() {
    for (Subscription subscription : subscriptions.values()) {
      subscription.consumer.queue().resume(subscription.consumer);
    }
  }

  void checkAckTimeout(long nowNanos) {
    Unacked.Delivery oldest = unacked.oldest();
    if (oldest == null) {
      return;
    }
    long ofQueue = oldest.entry().queue().settings().ackTimeoutMillis();
    long timeout =
        ofQueue != Long.MAX_VALUE ? ofQueue : connection.services.limits().ackTimeout().toMillis();
    if (TimeUnit.NANOSECONDS.toMillis(nowNanos - oldest.sentNanos()) > timeout) {
      throw PRECONDITION_FAILED.error(
          "delivery acknowledgement on channel %d timed out. Timeout value used: %d ms. This timeout"
              + " value can be configured, see consumers doc guide to learn more",
          channel.number, timeout);
    }
  }

  /** Hands over its consumers and all that is outstanding, to be released. */
  void giveUp(Release release) {
    subscriptions.values().forEach(subscription -> release.add(subscription.consumer));
    subscriptions.clear();
    replies = null;
    unacked.takeAll().forEach(release::add);
  }
}
