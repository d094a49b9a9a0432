package io.warrenmq.client;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.micrometer.observation.Observation;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes one template's sends and requests from a message to its outcome and callbacks. */
final class Sender {
  private static final Function<PendingSend, SendResult> RESULT = PendingSend::result;

  private final Core core;
  private final MessageTemplate.Builder settings;
  private volatile boolean running = true;

  Sender(Core core, MessageTemplate.Builder settings) {
    this.core = core;
    this.settings = settings;
  }

  SendResult send(Destination destination, Message message, SendOptions options) {
    Scope scope = core.scope.get();
    return scope == null
        ? new Call<>(options, false, RESULT, null).await(destination, message)
        : new SendResult(
            requireNonNull(
                new Call<>(options, false, RESULT, scope)
                    .start(destination, message)
                    .message()
                    .messageId()),
            null);
  }

  CompletableFuture<SendResult> sendAsync(
      Destination destination, Message message, SendOptions options) {
    return new Call<>(options, false, RESULT, core.scope.get()).async(destination, message);
  }

  <T> T request(Destination destination, Message message, SendOptions options, TypeRef<T> type) {
    return requestCall(message, options, type).await(destination, message);
  }

  <T> CompletableFuture<T> requestAsync(
      Destination destination, Message message, SendOptions options, TypeRef<T> type) {
    CompletableFuture<T> reply = requestCall(message, options, type).async(destination, message);
    Scope scope = core.scope.get();
    if (scope != null) {
      scope.replies.add(reply);
    }
    return reply;
  }

  private <T> Call<T> requestCall(Message request, SendOptions options, TypeRef<T> type) {
    Scope scope = core.scope.get();
    if (scope != null && scope.transactional) {
      throw new IllegalStateException(
          "A request cannot be part of a transaction: it would not leave until the commit");
    }
    String callersId = request.correlationId();
    return new Call<>(
        options,
        true,
        send -> {
          Message reply =
              callersId == null
                  ? send.reply()
                  : send.reply().toBuilder().correlationId(callersId).build();
          return type.read(settings.afterReceive.postProcess(reply), settings.converter);
        },
        scope);
  }

  void start() {
    running = true;
  }

  void stop() {
    running = false;
    Deadline.after(core.closeTimeout)
        .await(() -> core.inFlight.matching(send -> send.owner == this).isEmpty());
  }

  boolean isRunning() {
    return running && !core.inFlight.isClosed();
  }

  void checkRunning() {
    if (!running) {
      throw new IllegalStateException("The template is stopped");
    }
  }

  /** One send or request. */
  private final class Call<T> {
    private final SendOptions options;
    private final boolean request;
    private final Function<PendingSend, T> value;
    private final @Nullable Scope scope;
    private Observation observation = Observation.NOOP;
    private @Nullable CompletableFuture<T> future;
    private @Nullable CountDownLatch ended;

    Call(
        SendOptions options,
        boolean request,
        Function<PendingSend, T> value,
        @Nullable Scope scope) {
      this.options = options;
      this.request = request;
      this.value = value;
      this.scope = scope;
    }

    CompletableFuture<T> async(Destination destination, Message message) {
      CompletableFuture<T> result = new CompletableFuture<>();
      future = result;
      start(destination, message);
      return result;
    }

    /**
     * The I/O thread wakes the caller, who runs the callbacks: no other thread is needed, so none
     * can hold it up.
     */
    T await(Destination destination, Message message) {
      CountDownLatch latch = new CountDownLatch(1);
      ended = latch;
      PendingSend send = start(destination, message);
      boolean interrupted = false;
      while (latch.getCount() > 0) {
        try {
          latch.await();
        } catch (InterruptedException _) {
          interrupted = true;
          send.abandon("the thread was interrupted");
        }
      }
      core.inFlight.wakeUps.passOn();
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
      report(send);
      WarrenException failure = send.failure();
      if (failure != null) {
        // It was made on an I/O thread, whose stack tells the caller nothing.
        failure.fillInStackTrace();
        throw failure;
      }
      return value.apply(send);
    }

    PendingSend start(Destination destination, Message original) {
      checkRunning();
      Message processed =
          settings.beforeSend.postProcess(
              options.postProcessor == null
                  ? original
                  : options.postProcessor.postProcess(original));
      boolean mandatory =
          options.mandatory != null ? options.mandatory : settings.mandatory.test(processed);
      Message.Builder message = processed.toBuilder();
      if (processed.messageId() == null) {
        message.messageId(core.nextId());
      }
      if (request) {
        if (processed.replyTo() != null) {
          throw new IllegalArgumentException(
              "A request gets its reply address from the client, but replyTo is set");
        }
        // Never the caller's own id, which a later request might repeat.
        message.correlationId(core.nextId());
      }
      boolean inTransaction = scope != null && scope.transactional;
      if (inTransaction && options.timeout != null) {
        throw new IllegalStateException(
            "A send in a transaction cannot have a timeout of its own: it ends with the commit");
      }
      observation = core.observations.send(destination, message);
      Duration timeout =
          inTransaction
              ? Limits.MAX_DURATION
              : requireNonNullElse(
                  options.timeout, request ? settings.replyTimeout : settings.sendTimeout);
      PendingSend send =
          new PendingSend(
              destination, message.build(), options, mandatory, request, timeout, this::onEnd);
      send.owner = Sender.this;
      if (scope != null && !request) {
        scope.started();
      }
      // Nothing in a transaction ends before its commit, so waiting for room could never help.
      if (inTransaction ? core.inFlight.addUnlimited(send) : core.inFlight.add(send)) {
        handOver(send);
      }
      return send;
    }

    private void handOver(PendingSend send) {
      if (scope != null) {
        send.startOn(scope.session::send);
      } else if (ended != null) {
        core.inFlight.wakeUps.startWithOthers(() -> send.startOn(core.transport::send));
      } else {
        send.startOn(core.transport::send);
      }
    }

    private void onEnd(PendingSend send) {
      if (ended != null) {
        core.inFlight.wakeUps.add(ended);
      } else if (future == null && !hasCallbacks() && observation.isNoop()) {
        report(send);
      } else {
        core.threads.callback(() -> {
          report(send);
          if (future != null) {
            send.complete(future, value);
          }
        });
      }
    }

    private boolean hasCallbacks() {
      return options.correlation != null
          || settings.onConfirm != null
          || settings.onReturn != null
          || (scope != null && scope.hasCallbacks());
    }

    /**
     * The send keeps its room until now, so that slow callbacks hold up senders rather than pile
     * up.
     */
    private void report(PendingSend send) {
      core.inFlight.remove(send);
      WarrenException failure = send.failure();
      if (!observation.isNoop()) {
        Threads.guarded(() -> (failure == null ? observation : observation.error(failure)).stop());
      }
      if (hasCallbacks()) {
        Threads.runAsCallback(() -> runCallbacks(send));
      }
      if (scope != null && !request) {
        scope.ended(failure);
      }
    }

    private void runCallbacks(PendingSend send) {
      Confirm confirm = send.confirm();
      CorrelationData correlation =
          options.correlation != null
              ? options.correlation
              : new CorrelationData(send.result().messageId());
      ReturnCallback onReturn = settings.onReturn;
      if (onReturn != null && confirm.failure() instanceof UnroutableException unroutable) {
        Threads.guarded(() -> onReturn.returned(unroutable.returned()));
      }
      correlation.complete(confirm);
      ConfirmCallback onConfirm = settings.onConfirm;
      if (onConfirm != null) {
        Threads.guarded(() -> onConfirm.confirm(correlation, confirm));
      }
      if (scope != null && !request) {
        scope.report(correlation, confirm);
      }
    }
  }
}
