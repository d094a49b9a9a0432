package io.warrenmq.client.amqp;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.DefaultConsumer;
import com.rabbitmq.client.Envelope;
import com.rabbitmq.client.Return;
import com.rabbitmq.client.ShutdownSignalException;
import io.warrenmq.client.ConnectionException;
import io.warrenmq.client.Destination;
import io.warrenmq.client.Message;
import io.warrenmq.client.ReturnedMessage;
import io.warrenmq.client.UnroutableException;
import io.warrenmq.client.spi.Outgoing;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Publishes on one channel, and matches confirms, returns and replies to their sends. Confined to
 * the link's loop.
 */
final class ConfirmChannel {
  private static final Logger LOG = LoggerFactory.getLogger(ConfirmChannel.class);

  private final Link link;
  private final Channel channel;
  private final QueueNames names;

  private final Map<Long, Publication> unconfirmed = new LinkedHashMap<>();

  /** Returns come in the order of publishing, so each search starts where the last one ended. */
  private final Deque<Publication> mayReturn = new ArrayDeque<>();

  /** Also read by the thread that delivers replies, which on a shared channel is not the loop. */
  private final Map<String, Outgoing> requests = new ConcurrentHashMap<>();

  private boolean consumingReplies;
  private long lastSequence;

  /** Whether a user has the channel too, so that the native client must count each publish. */
  private boolean shared;

  /** The publishes before it was shared. */
  private long uncounted;

  /**
   * The channel is in confirm or transaction mode already. {@code onConfirm} runs after each
   * confirm.
   */
  ConfirmChannel(Link link, Channel channel, QueueNames names, Runnable onConfirm) {
    this.link = link;
    this.channel = channel;
    this.names = names;

    channel.addReturnListener(this::returned);
    channel.addConfirmListener(
        (sequence, multiple) -> {
          settle(uncounted + sequence, multiple, true);
          onConfirm.run();
        },
        (sequence, multiple) -> {
          settle(uncounted + sequence, multiple, false);
          onConfirm.run();
        });
  }

  /** From here on, publishes and replies go through the native client. None may be unconfirmed. */
  void share() {
    if (shared) {
      return;
    }
    shared = true;
    uncounted = lastSequence;
    try {
      link.wireOf(channel).reader().handOver(channel, uncounted);
    } catch (ShutdownSignalException e) {
      LOG.debug("The channel is gone, and will confirm nothing more", e);
    }
  }

  boolean isOpen() {
    return channel.isOpen();
  }

  boolean isIdle() {
    return unconfirmed.isEmpty();
  }

  boolean awaitsReplies() {
    return !requests.isEmpty();
  }

  /** Returns false, having written nothing, if the channel is closed. */
  boolean publish(Publication publication) {
    Outgoing outgoing = publication.outgoing;
    Message message = publication.message;
    Destination to = publication.destination;
    if (!channel.isOpen()) {
      return false;
    }
    if (!outgoing.markSent()) {
      return true;
    }
    publication.sequence = shared ? uncounted + channel.getNextPublishSeqNo() : lastSequence + 1;
    publication.routingKey = to.isQueue() ? names.onBroker(to.routingKey()) : to.routingKey();
    publication.answered = false;
    try {
      String replyTo = message.replyTo() == null ? null : names.onBroker(message.replyTo());
      if (outgoing.expectsReply()) {
        consumeReplies();
        replyTo = AmqpTransport.DIRECT_REPLY_TO;
        requests.put(requireNonNull(message.correlationId()), outgoing);
      }
      write(publication, AmqpMessages.properties(message, replyTo));
    } catch (IOException | ShutdownSignalException _) {
      forget(publication);
      return false;
    } catch (RuntimeException e) {
      // Encoding comes before writing and numbering, so the channel is unharmed.
      publication.refuse("it cannot be encoded: " + e.getMessage(), e);
      return true;
    }
    lastSequence = publication.sequence;
    unconfirmed.put(publication.sequence, publication);
    if (publication.mandatory) {
      mayReturn.add(publication);
    }
    return true;
  }

  private void write(Publication publication, AMQP.BasicProperties properties) throws IOException {
    String exchange = publication.destination.exchange();
    byte[] body = publication.message.body();
    if (shared) {
      channel.basicPublish(
          exchange, publication.routingKey, publication.mandatory, properties, body);
    } else {
      link.wireOf(channel)
          .writer()
          .publish(
              channel, exchange, publication.routingKey, publication.mandatory, properties, body);
    }
  }

  /**
   * Nothing published after a channel's fatal message is looked at, so the very last one was surely
   * not stored.
   */
  boolean wasLast(Publication publication) {
    return publication.sequence == lastSequence;
  }

  void confirmAll() {
    settle(Long.MAX_VALUE, true, true);
  }

  /** Lets go of the sends that have ended, by their deadlines for instance. */
  void sweep() {
    unconfirmed.values().removeIf(publication -> publication.outgoing.isDone());
    mayReturn.removeIf(publication -> publication.outgoing.isDone());
    requests.values().removeIf(Outgoing::isDone);
  }

  /**
   * The channel is gone: has {@code unconfirmedSends} decide about those, and fails the requests
   * that are left.
   */
  void closed(String reason, Consumer<List<Publication>> unconfirmedSends) {
    List<Publication> left = List.copyOf(unconfirmed.values());
    unconfirmed.clear();
    mayReturn.clear();
    left.forEach(this::forget);
    unconfirmedSends.accept(left);
    requests.values().forEach(request -> replyLost(request, reason));
    requests.clear();
  }

  static void replyLost(Outgoing request, String reason) {
    request.failed(
        new ConnectionException(
            "The link was lost before the reply from "
                + request.destination()
                + " came, and the request may have been handled: "
                + reason,
            null));
  }

  private void forget(Publication publication) {
    if (publication.outgoing.expectsReply()) {
      requests.remove(requireNonNull(publication.message.correlationId()));
    }
  }

  private void settle(long sequence, boolean multiple, boolean stored) {
    if (multiple) {
      for (Iterator<Publication> oldest = unconfirmed.values().iterator(); oldest.hasNext(); ) {
        Publication publication = oldest.next();
        if (publication.sequence > sequence) {
          break;
        }
        oldest.remove();
        answer(publication, stored);
      }
    } else {
      Publication publication = unconfirmed.remove(sequence);
      if (publication != null) {
        answer(publication, stored);
      }
    }
    while (!mayReturn.isEmpty() && mayReturn.peek().answered) {
      mayReturn.poll();
    }
  }

  private void answer(Publication publication, boolean stored) {
    publication.answered = true;
    if (stored) {
      publication.outgoing.confirmed(null);
    } else {
      publication.refuse("a queue is full or out of order (the broker sent a nack)", null);
    }
  }

  /**
   * A return carries no sequence number. Sends that are equal in all that it does carry are
   * interchangeable.
   */
  private void returned(Return back) {
    Map<String, Object> headers = requireNonNullElse(back.getProperties().getHeaders(), Map.of());
    Predicate<Publication> alike =
        sent ->
            !sent.answered
                && Objects.equals(sent.message.messageId(), back.getProperties().getMessageId())
                && sent.destination.exchange().equals(back.getExchange())
                && sent.routingKey.equals(back.getRoutingKey())
                && Arrays.equals(sent.message.body(), back.getBody());
    // A broker may add or remove headers, so those decide only between sends that are otherwise
    // equal.
    Publication match =
        mayReturn.stream()
            .filter(alike)
            .filter(sent -> AmqpMessages.sameValue(sent.message.headers(), headers))
            .findFirst()
            .or(() -> mayReturn.stream().filter(alike).findFirst())
            .orElse(null);
    if (match == null) {
      LOG.debug("A message came back whose send has ended or was native");
      return;
    }
    for (Publication earlier = mayReturn.poll(); earlier != match; ) {
      earlier = mayReturn.poll();
    }
    Destination to = match.outgoing.destination();
    match.refuse(
        new UnroutableException(
            new ReturnedMessage(
                match.outgoing.message(),
                back.getReplyCode(),
                back.getReplyText(),
                to.exchange(),
                to.routingKey())));
  }

  /**
   * The loop cannot wait for the answer, and need not: the broker takes a channel's commands in
   * order.
   */
  @SuppressWarnings(
      "FutureReturnValueIgnored") // A refusal closes the channel, which is dealt with there.
  private void consumeReplies() throws IOException {
    if (consumingReplies) {
      return;
    }
    consumingReplies = true;
    DefaultConsumer replies =
        new DefaultConsumer(channel) {
          @Override
          public void handleDelivery(
              String tag, Envelope envelope, AMQP.BasicProperties properties, byte[] body) {
            Outgoing request =
                requests.remove(requireNonNullElse(properties.getCorrelationId(), ""));
            if (request == null) {
              LOG.debug("Dropped a reply that is late, or that lacks its request's correlation id");
            } else {
              request.replied(
                  AmqpMessages.received(AmqpTransport.DIRECT_REPLY_TO, envelope, properties, body));
            }
          }
        };
    channel.setDefaultConsumer(replies);
    if (!shared) {
      link.wireOf(channel).reader().deliverTo(replies, channel);
    }
    channel.asyncCompletableRpc(
        new AMQP.Basic.Consume.Builder().queue(AmqpTransport.DIRECT_REPLY_TO).noAck().build());
  }
}
