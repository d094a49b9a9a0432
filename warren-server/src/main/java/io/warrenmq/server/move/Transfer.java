package io.warrenmq.server.move;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.Envelope;
import com.rabbitmq.client.GetResponse;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Moves one queue's messages, in order. Both channels are new, so a delivery's tag is also the
 * number of its copy's confirm. The source's reader thread publishes, which bounds the memory, and
 * the target's reader thread acknowledges.
 */
final class Transfer {
  /** The most messages that a run which is killed can leave on both sides. */
  static final int WINDOW = 2000;

  private static final long LONGEST_POLL_MILLIS = 100;
  private static final String DELIVERY_COUNT = "x-delivery-count";

  private final Channel source;
  private final Channel target;
  private final Plan.Queue queue;

  /** A fanout to this queue alone, so that each message keeps its routing key. */
  private final String exchange;

  private final NavigableSet<Long> unconfirmed = new ConcurrentSkipListSet<>();
  private final AtomicReference<@Nullable String> failure = new AtomicReference<>();
  private long highestConfirmed;
  private volatile long acknowledged;

  Transfer(Connection from, Connection to, Plan.Queue queue) throws IOException {
    this.source = from.createChannel();
    this.target = to.createChannel();
    this.queue = queue;
    this.exchange = "warren.move." + UUID.nameUUIDFromBytes(queue.name().getBytes(UTF_8));
  }

  /** Returns the number of messages, and tells of it on the way. */
  long run(LongConsumer progress) throws IOException, InterruptedException, TimeoutException {
    if (hasMore()) {
      prepareTarget();
      // The end of a consumer would delete such a queue, with all that a killed run had left in it.
      if (queue.autoDelete()) {
        getAll(progress);
      } else {
        consumeAll(progress);
      }
      while (!unconfirmed.isEmpty()) {
        pause(1);
      }
      target.waitForConfirms();
      requireNoFailure();
    }
    // Also one that a killed run has left.
    target.exchangeDelete(exchange);
    source.close();
    target.close();
    return acknowledged;
  }

  private void prepareTarget() throws IOException {
    target.exchangeDeclare(exchange, "fanout", true);
    target.queueBind(queue.name(), exchange, "");
    target.confirmSelect();
    target.addReturnListener(_ -> fail("the target's queue is gone"));
    target.addConfirmListener(
        this::confirmed, (_, _) -> fail("the target refuses messages; is its queue full?"));
    target.addShutdownListener(cause -> fail("the target says " + Move.reasonOf(cause)));
  }

  private void consumeAll(LongConsumer progress) throws IOException, InterruptedException {
    source.basicQos(WINDOW);
    String tag =
        source.basicConsume(
            queue.name(),
            (_, it) -> copy(it.getEnvelope(), it.getProperties(), it.getBody()),
            _ -> fail("the source's queue is gone"));
    for (long millis = 1; hasMore(); millis = Math.min(2 * millis, LONGEST_POLL_MILLIS)) {
      pause(millis);
      progress.accept(acknowledged);
    }
    source.basicCancel(tag);
  }

  private void getAll(LongConsumer progress) throws IOException, InterruptedException {
    for (GetResponse got; (got = source.basicGet(queue.name(), false)) != null; ) {
      copy(got.getEnvelope(), got.getProps(), got.getBody());
      while (got.getEnvelope().getDeliveryTag() - acknowledged >= WINDOW) {
        pause(1);
      }
      progress.accept(acknowledged);
    }
  }

  private void copy(Envelope envelope, AMQP.BasicProperties properties, byte[] body) {
    if (failure.get() != null) {
      return;
    }
    unconfirmed.add(envelope.getDeliveryTag());
    try {
      target.basicPublish(
          exchange, envelope.getRoutingKey(), true, withoutDeliveryCount(properties), body);
    } catch (IOException | RuntimeException lost) {
      fail("the target says " + Move.reasonOf(lost));
    }
  }

  /** The source adds it to a delivery; it is no part of the message. */
  private static AMQP.BasicProperties withoutDeliveryCount(AMQP.BasicProperties properties) {
    if (properties.getHeaders() == null || !properties.getHeaders().containsKey(DELIVERY_COUNT)) {
      return properties;
    }
    Map<String, Object> headers = new HashMap<>(properties.getHeaders());
    headers.remove(DELIVERY_COUNT);
    return properties.builder().headers(headers).build();
  }

  private void confirmed(long tag, boolean multiple) throws IOException {
    unconfirmed.subSet(multiple ? 0 : tag, true, tag, true).clear();
    highestConfirmed = Math.max(highestConfirmed, tag);
    Long open = unconfirmed.ceiling(0L);
    long through = open == null ? highestConfirmed : open - 1;
    // A return comes before its confirm, so the failure is known by now.
    if (through > acknowledged && failure.get() == null) {
      source.basicAck(through, true);
      acknowledged = through;
    }
  }

  private boolean hasMore() throws IOException {
    return source.queueDeclarePassive(queue.name()).getMessageCount() > 0;
  }

  private void fail(String reason) {
    failure.compareAndSet(null, reason);
  }

  private void pause(long millis) throws IOException, InterruptedException {
    Thread.sleep(millis);
    requireNoFailure();
  }

  private void requireNoFailure() throws IOException {
    String reason = failure.get();
    if (reason != null) {
      throw new IOException(
          reason.contains("user_id") ? reason + "; give that user the tag impersonator" : reason);
    }
  }
}
