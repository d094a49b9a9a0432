package io.warrenmq.client;

import static java.util.Objects.requireNonNull;

import io.warrenmq.client.spi.Outgoing;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One send or request, from its start to its single outcome. */
final class PendingSend implements Outgoing {
  private static final int WAITING = 0;
  private static final int SENT = 1;
  private static final int CONFIRMED = 2;
  private static final int DONE = 3;

  final SendOptions options;
  final Deadline deadline;
  private final Destination destination;
  private final Message message;
  private final boolean mandatory;
  private final boolean request;
  private final Duration timeout;

  private final Consumer<PendingSend> onEnd;
  private final AtomicInteger state = new AtomicInteger(WAITING);

  /** Whether it counts against the limits; guarded by the lock of {@link InFlight}. */
  boolean limited;

  /** Its neighbours in a {@link SendList}. */
  @Nullable PendingSend older;

  @Nullable PendingSend newer;

  /** The template that sent it; set before it starts. */
  @Nullable Object owner;

  // Written by the thread that ends it, before onEnd.
  private SendResult.@Nullable Position position;
  private @Nullable Message reply;
  private @Nullable WarrenException failure;
  private boolean brokerHasIt;

  /**
   * {@code onEnd} runs on whichever thread ends the send, so it must be quick. It sees to {@link
   * InFlight#remove}.
   */
  PendingSend(
      Destination destination,
      Message message,
      SendOptions options,
      boolean mandatory,
      boolean request,
      Duration timeout,
      Consumer<PendingSend> onEnd) {
    this.destination = destination;
    this.message = message;
    this.options = options;
    this.mandatory = mandatory;
    this.request = request;
    this.timeout = timeout;
    this.deadline = Deadline.after(timeout);

    this.onEnd = onEnd;
  }

  void startOn(Consumer<Outgoing> transport) {
    try {
      transport.accept(this);
    } catch (WarrenException e) {
      failed(e);
    } catch (RuntimeException e) {
      failed(new RefusedException("Cannot send to " + destination + ": " + e, e));
    }
  }

  @Override
  public Destination destination() {
    return destination;
  }

  @Override
  public Message message() {
    return message;
  }

  @Override
  public boolean mandatory() {
    return mandatory;
  }

  @Override
  public Duration delay() {
    return options.delay;
  }

  @Override
  public @Nullable String orderKey() {
    return options.orderKey;
  }

  @Override
  public @Nullable Object extension() {
    return options.extension;
  }

  @Override
  public boolean expectsReply() {
    return request;
  }

  @Override
  public Duration remaining() {
    return Duration.ofNanos(deadline.remainingNanos());
  }

  @Override
  public boolean isDone() {
    return state.get() == DONE;
  }

  @Override
  public boolean markSent() {
    return state.compareAndExchange(WAITING, SENT) != DONE;
  }

  @Override
  public void confirmed(SendResult.@Nullable Position position) {
    if (request) {
      state.updateAndGet(now -> Math.max(now, CONFIRMED));
    } else if (state.getAndSet(DONE) != DONE) {
      this.position = position;
      end(null, true);
    }
  }

  @Override
  public void replied(Message reply) {
    if (state.getAndSet(DONE) != DONE) {
      this.reply = reply;
      Object error = reply.header(Headers.ERROR);
      end(
          error == null
              ? null
              : new ResponderException(
                  "The responder at " + destination + " failed: " + error, null),
          true);
    }
  }

  @Override
  public void failed(WarrenException failure) {
    int before = state.getAndSet(DONE);
    if (before != DONE) {
      end(failure, before == CONFIRMED);
    }
  }

  void expire(String cause) {
    String reason = "its deadline of " + timeout.toMillis() + " ms passed" + cause;
    if (state.compareAndSet(CONFIRMED, DONE)) {
      end(
          new ReplyTimeoutException(
              "The request to " + destination + " got no reply: " + reason, null),
          true);
    } else {
      abandon(reason);
    }
  }

  /** Gives up, with the failure that tells how far the send had come. */
  void abandon(String reason) {
    switch (state.getAndSet(DONE)) {
      case WAITING ->
          end(
              new NotSentException(
                  "The message to " + destination + " was not sent: " + reason, null),
              false);
      case SENT ->
          end(
              new OutcomeUnknownException(
                  "The message to " + destination + " was sent but not confirmed: " + reason, null),
              false);
      case CONFIRMED ->
          end(
              new ConnectionException(
                  "The request to " + destination + " got no reply: " + reason, null),
              true);
      default -> {}
    }
  }

  private void end(@Nullable WarrenException failure, boolean brokerHasIt) {
    this.failure = failure;
    this.brokerHasIt = brokerHasIt;
    onEnd.accept(this);
  }

  @Nullable WarrenException failure() {
    return failure;
  }

  /** The outcome of the send alone: a request without a reply may still have been confirmed. */
  Confirm confirm() {
    return new Confirm(brokerHasIt ? null : failure);
  }

  SendResult result() {
    return new SendResult(requireNonNull(message.messageId()), position);
  }

  Message reply() {
    return requireNonNull(reply);
  }

  <T> void complete(CompletableFuture<T> future, Function<PendingSend, T> value) {
    if (failure != null) {
      future.completeExceptionally(failure);
      return;
    }
    try {
      future.complete(value.apply(this));
    } catch (Throwable e) {
      future.completeExceptionally(e);
    }
  }
}
