package io.warrenmq.client;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.micrometer.observation.Observation;
import io.warrenmq.client.spi.Incoming;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a listener's handler, and sees each delivery through to its reply, retry or parking. */
final class Processor {
  private static final Logger LOG = LoggerFactory.getLogger(Listener.class);
  private static final Duration COPY_AGAIN_AFTER = Duration.ofSeconds(1);
  private static final Object NO_KEY = new Object();

  private final Core core;
  private final ListenerSettings settings;
  private final Function<Message, Object> reader;
  private final boolean replies;
  private final Handler<List<Job>> action;

  Processor(
      Core core,
      ListenerSettings settings,
      Function<Message, Object> reader,
      boolean replies,
      Handler<List<Job>> action) {
    this.core = core;
    this.settings = settings;
    this.reader = reader;
    this.replies = replies;
    this.action = action;
  }

  /** The job's order key, or null if it has none because it is being parked. */
  @Nullable Object keyOf(Job job) {
    if (!convert(job)) {
      return null;
    }
    try {
      return requireNonNullElse(requireNonNull(settings.orderKey).apply(job.payload()), NO_KEY);
    } catch (Throwable e) {
      job.park("No order key: " + Headers.describe(e));
      return null;
    }
  }

  void process(List<Job> batch) {
    batch.removeIf(job -> !convert(job));
    if (batch.isEmpty()) {
      return;
    }
    Job first = batch.getFirst();
    try {
      Observation observation = core.observations.handle(first.source.feed().queue, first.message);
      if (observation.isNoop()) {
        action.handle(batch);
      } else {
        observed(observation, batch);
      }
    } catch (Throwable e) {
      for (Job job : batch) {
        job.inBatch = batch.size() > 1;
        job.fail(e);
      }
    }
    // A handler's interrupt is not meant for the next one.
    Thread.interrupted();
  }

  private void observed(Observation observation, List<Job> batch) throws Exception {
    Observation.Scope scope = observation.openScope();
    try (scope) {
      action.handle(batch);
    } catch (Throwable e) {
      observation.error(e);
      throw e;
    } finally {
      observation.stop();
    }
  }

  private boolean convert(Job job) {
    if (job.isLost()) {
      job.dispatcher.finished(job);
      return false;
    }
    if (job.message.header(Incoming.UNREAD_HEADERS) != null) {
      job.park(
          "Its headers cannot be read, as when they are nested too deep; their bytes are in the header "
              + Incoming.UNREAD_HEADERS);
      return false;
    }
    try {
      if (job.payload == null) {
        job.payload = reader.apply(job.message);
      }
      return true;
    } catch (Throwable e) {
      job.park(Headers.describe(e));
      return false;
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback deals with both outcomes.
  void reply(Job job, @Nullable Object result) {
    if (result instanceof CompletionStage<?> stage) {
      job.dispatcher.settling.incrementAndGet();
      stage.whenComplete((value, failure) -> {
        try {
          if (failure == null) {
            reply(job, value);
          } else {
            job.fail(causeOf(failure));
          }
        } catch (Throwable e) {
          job.fail(e);
        } finally {
          job.dispatcher.settling.decrementAndGet();
        }
      });
    } else if (result == null) {
      job.ack();
    } else {
      sendReply(job, Replies.answer(job.message, result, settings.converter));
    }
  }

  private void sendReply(Job job, Message reply) {
    String address = job.message.replyTo();
    Destination destination =
        address == null ? settings.replyTo : core.transport.replyDestination(address);
    if (destination == null) {
      job.park(
          "The handler returned a result, but the message has no replyTo and the listener no reply destination");
    } else if (job.claim()) {
      SendOptions options = address == null ? SendOptions.defaults() : Replies.OPTIONS;
      Message identified = core.identified(reply);
      ackAfter(
          job,
          () -> core.sendOwn(destination, identified, options),
          refusal -> park(job, "The reply was refused: " + Headers.describe(refusal)));
    }
  }

  void failed(Job job, Throwable cause) {
    String reason = Headers.describe(cause);
    // A caller is waiting for a request, and is better served by the failure now than by a late
    // success.
    if (isRequest(job) || !(job.inBatch || mayRetry(job, cause))) {
      LOG.debug("The failure that parks a message", cause);
      park(job, reason);
      return;
    }
    Duration delay = settings.retry.delayAfter(job.attempt());
    LOG.warn(
        "Attempt {} at {} failed; the next is in {} ms: {}",
        job.attempt(),
        describe(job),
        delay.toMillis(),
        reason);
    if (settings.ordered) {
      job.dispatcher.retryInPlace(job, new Job(job), delay);
    } else {
      Message copy = core.identified(Headers.forRetry(job.message));
      ackAfter(
          job,
          () ->
              core.sendOwn(
                  job.source.feed().queue.destination(), copy, SendOptions.defaults().delay(delay)),
          refusal ->
              park(job, reason + "; and its retry was refused: " + Headers.describe(refusal)));
    }
  }

  private boolean mayRetry(Job job, Throwable cause) {
    try {
      return job.attempt() < settings.retry.maxAttempts() && settings.retry.retryable().test(cause);
    } catch (RuntimeException e) {
      LOG.error("The retry policy's predicate threw, so the message is parked", e);
      return false;
    }
  }

  void requeue(Job job) {
    job.incoming.release();
    job.dispatcher.finished(job);
  }

  void park(Job job, String reason) {
    job.dispatcher.settling.incrementAndGet();
    // Parking may block to declare, which neither a worker nor an I/O thread should wait for.
    core.threads.callback(() -> {
      try {
        LOG.error(
            "Parking {} at attempt {}: {}", describe(job), job.attempt(), Headers.oneLine(reason));
        Message message = core.identified(job.message);
        ackAfter(job, () -> job.source.feed().parking.park(message, reason), null);
        if (isRequest(job)) {
          tellCaller(job, reason);
        }
      } finally {
        job.dispatcher.settling.decrementAndGet();
      }
    });
  }

  @SuppressWarnings(
      "FutureReturnValueIgnored") // If this fails, the caller's deadline tells it instead.
  private void tellCaller(Job job, String reason) {
    core.sendOwn(
        core.transport.replyDestination(requireNonNull(job.message.replyTo())),
        Replies.error(job.message, reason, settings.converter),
        Replies.OPTIONS);
  }

  /**
   * Acknowledges the job once what it sends is confirmed. Until then it keeps the delivery and
   * sends again: handing it back would run the handler again uncounted, and a quorum queue drops
   * what is handed back too often.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // The callback deals with both outcomes.
  private void ackAfter(
      Job job, Supplier<CompletableFuture<?>> send, @Nullable Consumer<Throwable> ifRefused) {
    if (job.isLost()) {
      job.dispatcher.finished(job);
      return;
    }
    job.dispatcher.settling.incrementAndGet();
    send.get()
        .whenComplete((_, failure) -> {
          if (failure == null) {
            job.done();
          } else if (ifRefused != null && isFinal(causeOf(failure))) {
            ifRefused.accept(causeOf(failure));
          } else if (!job.dispatcher.isStopped()) {
            LOG.warn(
                "Keeping {} until its copy or reply is confirmed: {}",
                describe(job),
                Headers.describe(causeOf(failure)));
            core.threads.schedule(
                COPY_AGAIN_AFTER,
                () -> core.threads.callback(() -> ackAfter(job, send, ifRefused)));
          }
          job.dispatcher.settling.decrementAndGet();
        });
  }

  private boolean isRequest(Job job) {
    return replies && job.message.replyTo() != null;
  }

  private static boolean isFinal(Throwable failure) {
    return failure instanceof RefusedException || failure instanceof UnsupportedFeatureException;
  }

  private static Throwable causeOf(Throwable failure) {
    return failure instanceof CompletionException && failure.getCause() != null
        ? failure.getCause()
        : failure;
  }

  private static String describe(Job job) {
    return "message "
        + Headers.oneLine(job.message.messageId())
        + " from queue '"
        + job.source.feed().queue.name()
        + "'";
  }
}
