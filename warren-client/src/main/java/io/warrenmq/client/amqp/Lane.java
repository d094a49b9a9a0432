package io.warrenmq.client.amqp;

import com.rabbitmq.client.ShutdownSignalException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sends to one exchange, in order. A broker refuses a message by closing its channel, with all
 * that is in flight on it. So each exchange has a channel to itself, and what might be refused goes
 * out alone. Confined to the link's loop.
 */
final class Lane {
  /** Below the size limit that any broker is likely to have. */
  private static final int SAFE_BYTES = 1 << 20;

  @Nullable ConfirmChannel channel;
  boolean inLine;

  private final Deque<Publication> waiting = new ArrayDeque<>();
  private long added;

  /** Whether the broker has taken a message for this exchange since it last refused one. */
  private boolean trusted;

  private int trustedBytes = SAFE_BYTES;
  private @Nullable String trustedUser;

  private @Nullable Publication alone;
  private long addedBeforeAlone;

  void add(Publication publication) {
    publication.position = ++added;
    waiting.add(publication);
  }

  boolean hasWaiting() {
    return !waiting.isEmpty();
  }

  void distrust() {
    trusted = false;
  }

  void sweep() {
    waiting.removeIf(publication -> publication.outgoing.isDone());
  }

  void write(ConfirmChannel on, Link link) {
    if (alone != null) {
      if (!on.isIdle()) {
        return;
      }
      if (alone.answered) {
        trusted = true;
        trustedBytes = Math.max(trustedBytes, alone.message.body().length);
        trustedUser = alone.message.userId() == null ? trustedUser : alone.message.userId();
      }
      alone = null;
    }
    while (!waiting.isEmpty() && link.isWritable()) {
      Publication next = waiting.peek();
      boolean goesAlone = mayBeRefused(next);
      if ((goesAlone && !on.isIdle()) || !on.publish(next)) {
        return;
      }
      waiting.poll();
      if (goesAlone && !on.isIdle()) {
        alone = next;
        addedBeforeAlone = added;
        return;
      }
    }
  }

  private boolean mayBeRefused(Publication publication) {
    String user = publication.message.userId();
    return publication.alone
        || !trusted
        || publication.message.body().length > trustedBytes
        || (user != null && !user.equals(trustedUser));
  }

  /** The lane's channel has closed with these sends unconfirmed. */
  void closed(ConfirmChannel on, List<Publication> unconfirmed, ShutdownSignalException cause) {
    String reason = AmqpErrors.describe(cause);
    boolean refusal = AmqpErrors.refusal(cause) != null;
    boolean missing = AmqpErrors.isNotFound(cause);
    // Backwards, as each that is sent again goes to the front.
    for (int i = unconfirmed.size() - 1; i >= 0; i--) {
      Publication publication = unconfirmed.get(i);
      boolean last = on.wasLast(publication);
      if (refusal && last && (missing || unconfirmed.size() == 1)) {
        publication.refuse(reason, cause);
      } else if (missing) {
        publication.unknown("its exchange was deleted while it was on its way: " + reason);
      } else if (publication.outgoing.expectsReply() && !(refusal && last)) {
        ConfirmChannel.replyLost(publication.outgoing, reason);
      } else {
        // Sent one by one, the message at fault shows itself.
        publication.alone |= refusal;
        publication.resent |= !refusal;
        waiting.push(publication);
      }
    }
    // The exchange was missing after these were handed in, so they need not each lose a channel to
    // learn it.
    while (missing
        && alone != null
        && !waiting.isEmpty()
        && waiting.peek().position <= addedBeforeAlone) {
      waiting.remove().refuse(reason, cause);
    }
    channel = null;
    alone = null;
    trusted = false;
  }
}
