package io.warrenmq.client;

import static java.util.Objects.requireNonNull;

import com.rabbitmq.client.ConnectionFactory;
import io.warrenmq.client.spi.Session;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Sends, asks and receives. Thread-safe, and usable from any handler, callback or future.
 *
 * <p>A send succeeds only once the broker has confirmed it, and ends by its deadline. It fails with
 * a {@link RefusedException} (an {@link UnroutableException} if it reached no queue), a {@link
 * NotSentException} or an {@link OutcomeUnknownException}. A request may also fail with a {@link
 * ReplyTimeoutException}, a {@link ResponderException} or a {@link ConnectionException}; no reply
 * is null.
 *
 * <p>Asynchronous methods block only while the client's limit on sends in flight is reached. Their
 * futures complete on threads that may block. One thread's sends to one exchange arrive in order. A
 * payload that is a {@link Message} is sent as it is.
 */
public final class MessageTemplate {
  private static final TypeRef<Message> MESSAGE = TypeRef.of(Message.class);

  private final Core core;
  private final Builder settings;
  private final Sender sender;

  private MessageTemplate(Core core, Builder settings) {
    this.core = core;
    this.settings = settings;
    sender = new Sender(core, settings);
  }

  /** Starts another template on the same connections, from this one's settings. */
  public Builder toBuilder() {
    return settings.copy();
  }

  /** Where sends go that name no destination; an {@code IllegalStateException} if none is set. */
  public Destination defaultDestination() {
    if (settings.defaultDestination == null) {
      throw new IllegalStateException(
          "This template has no default destination: name one, or set it with toBuilder()");
    }
    return settings.defaultDestination;
  }

  /** Sends to the default destination and returns once confirmed. */
  public SendResult send(Message message) {
    return send(defaultDestination(), message);
  }

  /** Sends and returns once confirmed. */
  public SendResult send(Destination destination, Message message) {
    return send(destination, message, SendOptions.defaults());
  }

  public SendResult send(Destination destination, Message message, SendOptions options) {
    return sender.send(destination, message, options);
  }

  /** Sends, with a future of the confirm. */
  public CompletableFuture<SendResult> sendAsync(Destination destination, Message message) {
    return sendAsync(destination, message, SendOptions.defaults());
  }

  public CompletableFuture<SendResult> sendAsync(
      Destination destination, Message message, SendOptions options) {
    return sender.sendAsync(destination, message, options);
  }

  /** Converts, sends to the default destination and returns once confirmed. */
  public SendResult convertAndSend(Object payload) {
    return send(convert(payload));
  }

  /** Converts, sends and returns once confirmed. */
  public SendResult convertAndSend(Destination destination, Object payload) {
    return send(destination, convert(payload));
  }

  public SendResult convertAndSend(Destination destination, Object payload, SendOptions options) {
    return send(destination, convert(payload), options);
  }

  /** Converts and sends, with a future of the confirm. */
  public CompletableFuture<SendResult> convertAndSendAsync(
      Destination destination, Object payload) {
    return sendAsync(destination, convert(payload));
  }

  public CompletableFuture<SendResult> convertAndSendAsync(
      Destination destination, Object payload, SendOptions options) {
    return sendAsync(destination, convert(payload), options);
  }

  /** Sends a request and returns its reply. */
  public Message sendAndReceive(Destination destination, Message request) {
    return sendAndReceive(destination, request, SendOptions.defaults());
  }

  public Message sendAndReceive(Destination destination, Message request, SendOptions options) {
    return sender.request(destination, request, options, MESSAGE);
  }

  /** Sends a request, with a future of its reply. */
  public CompletableFuture<Message> sendAndReceiveAsync(Destination destination, Message request) {
    return sendAndReceiveAsync(destination, request, SendOptions.defaults());
  }

  public CompletableFuture<Message> sendAndReceiveAsync(
      Destination destination, Message request, SendOptions options) {
    return sender.requestAsync(destination, request, options, MESSAGE);
  }

  /** Converts and sends a request, and returns its converted reply. */
  public <T> T convertSendAndReceive(Destination destination, Object request, Class<T> replyType) {
    return convertSendAndReceive(
        destination, request, TypeRef.of(replyType), SendOptions.defaults());
  }

  public <T> T convertSendAndReceive(
      Destination destination, Object request, TypeRef<T> replyType, SendOptions options) {
    return sender.request(destination, convert(request), options, replyType);
  }

  /** Converts and sends a request, with a future of its converted reply. */
  public <T> CompletableFuture<T> convertSendAndReceiveAsync(
      Destination destination, Object request, Class<T> replyType) {
    return convertSendAndReceiveAsync(
        destination, request, TypeRef.of(replyType), SendOptions.defaults());
  }

  public <T> CompletableFuture<T> convertSendAndReceiveAsync(
      Destination destination, Object request, TypeRef<T> replyType, SendOptions options) {
    return sender.requestAsync(destination, convert(request), options, replyType);
  }

  /**
   * Takes and acknowledges the next message of a declared queue, waiting up to {@code timeout} for
   * one.
   */
  public Optional<Message> receive(Queue queue, Duration timeout) {
    return receiveAndConvert(queue, timeout, MESSAGE);
  }

  /**
   * As {@link #receive}. A message that cannot be converted is parked, and a {@link
   * ConversionException} says so.
   */
  public <T> Optional<T> receiveAndConvert(Queue queue, Duration timeout, Class<T> type) {
    return receiveAndConvert(queue, timeout, TypeRef.of(type));
  }

  public <T> Optional<T> receiveAndConvert(Queue queue, Duration timeout, TypeRef<T> type) {
    sender.checkRunning();
    return new Receiver(core, settings).receive(queue, timeout, type, null);
  }

  /**
   * Takes the next message, hands it to the responder and acknowledges it once the reply, if there
   * is one, is confirmed. If the responder throws, the message stays in its queue.
   *
   * @return whether there was a message
   */
  public <T> boolean receiveAndReply(
      Queue queue, Duration timeout, Class<T> type, Responder<? super T> responder) {
    sender.checkRunning();
    return new Receiver(core, settings)
        .receive(queue, timeout, TypeRef.of(type), responder)
        .isPresent();
  }

  /**
   * Runs work on a native channel, which is closed afterwards; inside {@link #invoke} or {@link
   * #transaction}, on theirs. What it publishes is not tracked, and exclusive queues are out of its
   * reach. The first call in an {@code invoke} waits until the broker has answered the earlier
   * sends.
   */
  public <T extends @Nullable Object> T execute(ChannelCallback<T> work) {
    sender.checkRunning();
    Scope scope = core.scope.get();
    try (Session own = scope == null ? core.transport.openSession(false) : null) {
      return work.doWithChannel((scope == null ? requireNonNull(own) : scope.session).channel());
    } catch (Exception e) {
      throw Receiver.unchecked("The work on the native channel", e);
    }
  }

  /**
   * Runs work in which this thread's sends and receives use one dedicated channel. Its sends do not
   * wait for their confirms; this method does, and throws the first failure that {@link
   * #waitForConfirms} has not reported.
   */
  public <T extends @Nullable Object> T invoke(Function<MessageTemplate, T> work) {
    sender.checkRunning();
    return Scope.run(core, false, null, null, () -> work.apply(this));
  }

  /**
   * As {@link #invoke(Function)}, but each outcome goes to a callback, before this returns, and
   * none is thrown.
   */
  public <T extends @Nullable Object> T invoke(
      Function<MessageTemplate, T> work, ConfirmCallback onAck, ConfirmCallback onNack) {
    sender.checkRunning();
    return Scope.run(core, false, onAck, onNack, () -> work.apply(this));
  }

  /**
   * Runs work whose sends and receives, on this thread, are committed when it returns and rolled
   * back if it throws. The broker routes at the commit, so an {@link UnroutableException} means
   * that all else was committed.
   */
  public <T extends @Nullable Object> T transaction(Function<MessageTemplate, T> work) {
    sender.checkRunning();
    return Scope.run(core, true, null, null, () -> work.apply(this));
  }

  /**
   * Inside {@link #invoke}, waits for the sends so far and tells whether all since the last call
   * succeeded.
   *
   * @throws OutcomeUnknownException if some are still unconfirmed after {@code timeout}
   */
  public boolean waitForConfirms(Duration timeout) {
    return awaitConfirms(timeout) == null;
  }

  /** As {@link #waitForConfirms}, but throws the first failure. */
  public void waitForConfirmsOrDie(Duration timeout) {
    WarrenException failure = awaitConfirms(timeout);
    if (failure != null) {
      throw failure;
    }
  }

  /** A native factory for the same broker and login. Its connections are the caller's to close. */
  public ConnectionFactory connectionFactory() {
    return core.unwrap(ConnectionFactory.class);
  }

  /** Undoes {@link #stop}. A new template is running. */
  public void start() {
    sender.start();
  }

  /** Refuses further calls, and waits for this template's pending confirms and replies. */
  public void stop() {
    sender.stop();
  }

  public boolean isRunning() {
    return sender.isRunning();
  }

  private @Nullable WarrenException awaitConfirms(Duration timeout) {
    Scope scope = core.scope.get();
    if (scope == null) {
      throw new IllegalStateException(
          "Waiting for confirms works only inside invoke; outside it each send waits for its own");
    }
    return scope.awaitConfirms(timeout);
  }

  private Message convert(Object payload) {
    return Replies.toMessage(payload, settings.converter);
  }

  /** The settings of a template. */
  public static final class Builder {
    private final Core core;
    @Nullable Destination defaultDestination;
    MessageConverter converter;
    Predicate<Message> mandatory = _ -> true;
    Duration sendTimeout;
    Duration replyTimeout;
    MessagePostProcessor beforeSend = message -> message;
    MessagePostProcessor afterReceive = message -> message;
    @Nullable ConfirmCallback onConfirm;
    @Nullable ReturnCallback onReturn;

    Builder(Core core) {
      this.core = core;
      converter = core.converter;
      sendTimeout = core.timeout;
      replyTimeout = core.timeout;
    }

    public Builder defaultDestination(Destination destination) {
      defaultDestination = destination;
      return this;
    }

    public Builder converter(MessageConverter converter) {
      this.converter = converter;
      return this;
    }

    /** Whether a send fails if it reaches no queue: true unless set. */
    public Builder mandatory(boolean mandatory) {
      return mandatory(_ -> mandatory);
    }

    /** Decides that for each message, unless its {@link SendOptions} do. */
    public Builder mandatory(Predicate<Message> mandatory) {
      this.mandatory = mandatory;
      return this;
    }

    /** The deadline of a send: the client's timeout unless set. */
    public Builder sendTimeout(Duration timeout) {
      sendTimeout = Limits.checkPositive("send timeout", timeout);
      return this;
    }

    /** The deadline of a request: the client's timeout unless set. */
    public Builder replyTimeout(Duration timeout) {
      replyTimeout = Limits.checkPositive("reply timeout", timeout);
      return this;
    }

    /** Changes each outgoing message, after the changes of its {@link SendOptions}. */
    public Builder beforeSend(MessagePostProcessor processor) {
      beforeSend = processor;
      return this;
    }

    /** Changes each received message and reply before it is converted. */
    public Builder afterReceive(MessagePostProcessor processor) {
      afterReceive = processor;
      return this;
    }

    /** Hears every outcome. A failed send still throws, or fails its future. */
    public Builder onConfirm(ConfirmCallback callback) {
      onConfirm = callback;
      return this;
    }

    /** Hears of each message that reached no queue. Its send still fails. */
    public Builder onReturn(ReturnCallback callback) {
      onReturn = callback;
      return this;
    }

    public MessageTemplate build() {
      return new MessageTemplate(core, copy());
    }

    private Builder copy() {
      Builder copy = new Builder(core);
      copy.defaultDestination = defaultDestination;
      copy.converter = converter;
      copy.mandatory = mandatory;
      copy.sendTimeout = sendTimeout;
      copy.replyTimeout = replyTimeout;
      copy.beforeSend = beforeSend;
      copy.afterReceive = afterReceive;
      copy.onConfirm = onConfirm;
      copy.onReturn = onReturn;
      return copy;
    }
  }
}
