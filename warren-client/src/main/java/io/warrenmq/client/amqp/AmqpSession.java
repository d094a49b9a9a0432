package io.warrenmq.client.amqp;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ShutdownSignalException;
import io.warrenmq.client.NotSentException;
import io.warrenmq.client.OutcomeUnknownException;
import io.warrenmq.client.Queue;
import io.warrenmq.client.RefusedException;
import io.warrenmq.client.spi.Outgoing;
import io.warrenmq.client.spi.Puller;
import io.warrenmq.client.spi.Session;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A dedicated channel. Its sends are written by the loop like any others, but never sent again: a
 * scope ends with its channel.
 */
final class AmqpSession implements Session {
  /** With a lower channel_max, idle channels could leave other scopes waiting for one. */
  private static final int CHANNELS_TO_SPARE = 64;

  private final Link link;
  private final Channel channel;
  private final boolean transactional;
  private final QueueNames names;
  private final DelayRoutes delays;
  private final Predicate<AmqpSession> keep;
  private final Inbox<Publication> inbox;
  private final Runnable pump = this::pump;

  /** Set by the first send, so that a native user is free to choose the channel's mode. */
  private volatile @Nullable ConfirmChannel confirms;

  private volatile boolean committing;

  /** Whether anything but confirmed sends may have used the channel. */
  private boolean usedOtherwise;

  /** Whether a user has had the channel, and may publish on it. */
  private boolean userHasIt;

  // Confined to the loop.
  private final Deque<Publication> waiting = new ArrayDeque<>();
  private @Nullable CompletableFuture<Boolean> written;
  private boolean awaitingConfirms;
  private @Nullable String ended;

  private AmqpSession(
      Link link,
      boolean transactional,
      QueueNames names,
      DelayRoutes delays,
      Predicate<AmqpSession> keep) {
    this.keep = keep;
    this.link = link;
    this.transactional = transactional;
    this.names = names;
    this.delays = delays;
    channel = link.openChannel();
    inbox = new Inbox<>(link, waiting::add, pump);
  }

  /** {@code keep} is offered the session when it is closed, if another scope could use it. */
  static AmqpSession open(
      Link link,
      boolean transactional,
      QueueNames names,
      DelayRoutes delays,
      Predicate<AmqpSession> keep) {
    AmqpSession session = new AmqpSession(link, transactional, names, delays, keep);
    link.watchers.add(session.pump);
    session.channel.addShutdownListener(cause ->
        link.onLoop(
            () -> session.end(AmqpErrors.describe(cause), AmqpErrors.refusal(cause) != null)));
    try {
      if (transactional) {
        session.channel.txSelect();
      }
      return session;
    } catch (IOException | ShutdownSignalException e) {
      session.close();
      throw AmqpErrors.translate("start a transaction", e);
    }
  }

  @Override
  public void send(Outgoing outgoing) {
    if (confirms == null) {
      ConfirmChannel first = new ConfirmChannel(link, channel, names, pump);
      try {
        if (!transactional && userHasIt) {
          share(first);
        } else if (!transactional) {
          channel.asyncRpc(new AMQP.Confirm.Select.Builder().nowait().build());
        }
      } catch (IOException | ShutdownSignalException e) {
        throw new NotSentException(
            "The message to " + outgoing.destination() + " was not sent: " + AmqpErrors.describe(e),
            e);
      }
      confirms = first;
    }
    inbox.add(outgoing.delay().isZero() ? Publication.of(outgoing) : delays.route(outgoing));
  }

  @Override
  public Puller pull(Queue queue) {
    return new AmqpPuller(link, drained(false), false, queue.name(), names);
  }

  @Override
  public Channel channel() {
    ConfirmChannel unshared = userHasIt || transactional ? null : confirms;
    // The native client has not counted these sends, so it must not see their confirms.
    Channel drained = drained(unshared != null);
    if (unshared != null) {
      try {
        share(unshared);
      } catch (IOException | ShutdownSignalException e) {
        throw AmqpErrors.translate("lend the scope's channel", e);
      }
    }
    userHasIt = true;
    return drained;
  }

  /**
   * The native client counts once it has asked for confirms itself, which a broker allows twice.
   * The loop writes that request after it has run the task.
   */
  private void share(ConfirmChannel sends) throws IOException {
    link.onLoop(sends::share);
    channel.confirmSelect();
  }

  /** The channel, once all sends so far are written to it. */
  private Channel drained(boolean andConfirmed) {
    usedOtherwise = true;
    if (confirms != null) {
      CompletableFuture<Boolean> all = new CompletableFuture<>();
      link.onLoop(() -> {
        awaitingConfirms = andConfirmed;
        written = all;
        pump();
      });
      if (!all.completeOnTimeout(false, link.timeout.toNanos(), NANOSECONDS).join()) {
        throw new NotSentException(
            "The earlier sends on this channel are still under way: "
                + link.problem().orElse("the broker is not reading"),
            null);
      }
    }
    return channel;
  }

  @Override
  public void commit() {
    Channel drained = drained(false);
    committing = drained.isOpen();
    try {
      drained.txCommit();
    } catch (IOException | ShutdownSignalException e) {
      String reason = link.problem().orElse(AmqpErrors.describe(e));
      if (isRolledBack(e)) {
        throw new RefusedException("The transaction was rolled back: " + AmqpErrors.describe(e), e);
      }
      throw committing
          ? new OutcomeUnknownException(
              "The transaction may or may not have been committed: " + reason, e)
          : new NotSentException("The transaction was rolled back: " + reason, e);
    }
    ConfirmChannel sent = confirms;
    if (sent != null) {
      link.onLoop(sent::confirmAll);
    }
  }

  @Override
  public void close() {
    if (usedOtherwise || transactional) {
      endScope();
      link.closeChannel(channel);
    } else {
      link.onLoop(() -> {
        if (!mayServeAgain() || !keep.test(this)) {
          discard();
        }
      });
    }
  }

  boolean isSound() {
    return channel.isOpen() && link.problem().isEmpty();
  }

  /** Every send has its outcome already, so the broker's answer would prove nothing more. */
  void discard() {
    endScope();
    link.dropChannel(channel);
  }

  private void endScope() {
    link.watchers.remove(pump);
    link.onLoop(() -> end("its scope ended", false));
  }

  private boolean mayServeAgain() {
    ConfirmChannel on = confirms;
    int channelMax = channel.getConnection().getChannelMax();
    return on != null
        && on.isIdle()
        && !on.awaitsReplies()
        && waiting.isEmpty()
        && inbox.isEmpty()
        && (channelMax == 0 || channelMax >= CHANNELS_TO_SPARE);
  }

  /** When a queue refuses a message at the commit, the others have theirs already. */
  private static boolean isRolledBack(Exception failure) {
    return AmqpErrors.refusal(failure) != null
        && !AmqpErrors.describe(failure).contains("partial tx completion");
  }

  private void pump() {
    ConfirmChannel on = confirms;
    while (ended == null
        && on != null
        && !waiting.isEmpty()
        && link.isWritable()
        && on.publish(waiting.element())) {
      waiting.remove();
    }
    while (ended != null && !waiting.isEmpty()) {
      waiting.remove().notSent("its channel was closed: " + ended);
    }
    while (!waiting.isEmpty() && waiting.element().outgoing.isDone()) {
      waiting.remove();
    }
    if (written != null
        && waiting.isEmpty()
        && inbox.isEmpty()
        && (!awaitingConfirms || on == null || on.isIdle())) {
      written.complete(true);
      written = null;
    }
  }

  private void end(String reason, boolean refusal) {
    if (ended != null) {
      return;
    }
    ended = reason;
    ConfirmChannel on = confirms;
    if (on != null) {
      on.closed(
          reason,
          unconfirmed ->
              unconfirmed.forEach(publication -> {
                if (refusal
                    && !reason.contains("partial tx completion")
                    && (transactional || on.wasLast(publication))) {
                  publication.refuse(reason, null);
                } else if (transactional && !committing) {
                  publication.notSent("its transaction was rolled back: " + reason);
                } else {
                  publication.unknown(reason);
                }
              }));
    }
    pump();
  }
}
