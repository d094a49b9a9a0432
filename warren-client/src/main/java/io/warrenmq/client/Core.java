package io.warrenmq.client;

import io.warrenmq.client.spi.Transport;
import io.warrenmq.client.spi.TransportProvider;
import io.warrenmq.client.spi.TransportSettings;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What the templates, the admin and the listeners of one client share. */
final class Core {
  private static final Logger LOG = LoggerFactory.getLogger(Core.class);
  private static final Duration RESTORE_AGAIN_AFTER = Duration.ofSeconds(1);

  final Transport transport;
  final DeclaredTopology topology = new DeclaredTopology();
  final Threads threads;
  final InFlight inFlight;
  final Observations observations;
  final MessageConverter converter;
  final Duration timeout;
  final Duration closeTimeout;
  final Set<Listener> listeners = ConcurrentHashMap.newKeySet();

  @SuppressWarnings(
      "ThreadLocalUsage") // A scope belongs to one client, and is removed when it ends.
  final ThreadLocal<@Nullable Scope> scope = new ThreadLocal<>();

  private final String idPrefix = UUID.randomUUID().toString().substring(0, 24);
  private final AtomicLong ids = new AtomicLong();
  private final AtomicBoolean restoreDue = new AtomicBoolean();
  private volatile boolean closing;

  Core(Warren.Builder settings) {
    transport =
        TransportProvider.connect(
            new TransportSettings(
                settings.uri,
                settings.name,
                settings.username,
                settings.password,
                settings.tls,
                settings.timeout,
                settings.heartbeat,
                topology::restore));
    threads = new Threads();
    topology.attach(transport, this::restoreLater);
    inFlight = new InFlight(settings.maxSends, settings.maxBytes, threads, transport::problem);
    observations = new Observations(settings.observations);
    converter = settings.converter;
    timeout = settings.timeout;
    closeTimeout = settings.closeTimeout;
  }

  /**
   * Unique among all clients and shaped as a UUID, without the cost of a secure random number for
   * each.
   */
  String nextId() {
    return idPrefix + HexFormat.of().toHexDigits(ids.incrementAndGet(), 12);
  }

  <T> T unwrap(Class<T> type) {
    return transport
        .unwrap(type)
        .orElseThrow(
            () -> new UnsupportedFeatureException("This broker's transport", type.getName()));
  }

  void register(Listener listener) {
    listeners.add(listener);
    if (closing) {
      listeners.remove(listener);
      throw new IllegalStateException("The client is closed");
    }
  }

  /**
   * Sends one of the client's own messages: a reply, or the copy of a failed one. Prefetch bounds
   * these, so they never wait for room. The future may complete on an I/O thread.
   */
  CompletableFuture<SendResult> sendOwn(
      Destination destination, Message message, SendOptions options) {
    CompletableFuture<SendResult> result = new CompletableFuture<>();
    PendingSend send =
        new PendingSend(
            destination,
            identified(message),
            options,
            !Boolean.FALSE.equals(options.mandatory),
            false,
            timeout,
            ended -> {
              ended.complete(result, PendingSend::result);
              inFlight.remove(ended);
            });
    if (inFlight.addUnlimited(send)) {
      send.startOn(transport::send);
    }
    return result;
  }

  Message identified(Message message) {
    return message.messageId() == null ? message.toBuilder().messageId(nextId()).build() : message;
  }

  private void restoreLater() {
    if (restoreDue.compareAndSet(false, true)) {
      threads.scheduleBlocking(
          RESTORE_AGAIN_AFTER,
          () -> {
            restoreDue.set(false);
            try {
              topology.restoreRefused();
            } catch (ConnectionException e) {
              LOG.debug("The next reconnect will declare everything", e);
            }
          });
    }
  }

  /** From here on no handler starts. */
  void stopTaking() {
    closing = true;
    listeners.forEach(Listener::stopTaking);
  }

  void close() {
    Deadline deadline = Deadline.after(closeTimeout);
    Listener.closeAll(List.copyOf(listeners), threads, deadline);
    // A callback may send, so the client is quiet only when both are.
    deadline.await(() -> threads.callbacksIdle() && inFlight.isEmpty() && threads.callbacksIdle());
    inFlight.close();
    try {
      transport.close();
    } finally {
      threads.close();
    }
  }
}
