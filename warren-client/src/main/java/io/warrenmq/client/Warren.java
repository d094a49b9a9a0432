package io.warrenmq.client;

import io.micrometer.observation.ObservationRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * A client of one broker: its template, its admin and its listeners. Thread-safe; a program usually
 * has one. It reconnects by itself, declares its topology again and resumes its listeners.
 */
public final class Warren implements AutoCloseable {
  private final Core core;
  private final MessageTemplate template;
  private final Admin admin;
  private final AtomicBoolean closing = new AtomicBoolean();
  private final CompletableFuture<Boolean> closed = new CompletableFuture<>();

  private Warren(Core core) {
    this.core = core;
    template = new MessageTemplate.Builder(core).build();
    admin = new Admin(core);
  }

  /**
   * Connects with the default settings.
   *
   * @param uri {@code amqp://user:password@host:port/vhost}, with several {@code host:port}
   *     separated by commas for failover; {@code amqps://...}; {@code embedded:DIRECTORY}; {@code
   *     embedded:temp}; or {@code rocketmq://host:port}
   * @throws ConnectionException if the broker cannot be reached or refuses the login
   */
  public static Warren connect(String uri) {
    return builder(uri).connect();
  }

  /** Starts a client with other settings, for a URI as in {@link #connect}. */
  public static Builder builder(String uri) {
    return new Builder(uri);
  }

  /** The template with the default settings. {@link MessageTemplate#toBuilder} makes others. */
  public MessageTemplate template() {
    return template;
  }

  public Admin admin() {
    return admin;
  }

  /**
   * Declares the queue and handles its messages one at a time, with the default {@link
   * RetryPolicy}.
   */
  public <T> Listener listen(Queue queue, Class<T> type, Handler<? super T> handler) {
    return listener(type, queue).handle(handler);
  }

  /** Starts to set up a listener. With {@code Message.class} nothing is converted. */
  public <T> ListenerBuilder<T> listener(Class<T> type, Queue... queues) {
    return listener(TypeRef.of(type), queues);
  }

  /** Starts to set up a listener for a generic type. */
  public <T> ListenerBuilder<T> listener(TypeRef<T> type, Queue... queues) {
    return new ListenerBuilder<>(
        core, new ListenerSettings(List.of(queues), core.converter), type::read);
  }

  /** What is wrong with the connections, the topology and the listeners just now. Never blocks. */
  public Health health() {
    if (closing.get()) {
      return new Health(List.of("the client is closed"));
    }
    List<String> problems = new ArrayList<>();
    core.transport.problem().ifPresent(problems::add);
    problems.addAll(core.topology.problems());
    core.listeners.forEach(listener -> problems.addAll(listener.health().problems()));
    return new Health(problems);
  }

  /**
   * An object of the transport's own, such as the native connection factory or the embedded broker.
   *
   * @throws UnsupportedFeatureException if this broker's transport has none of this type
   */
  public <T> T unwrap(Class<T> type) {
    return core.unwrap(type);
  }

  /**
   * Hands back the messages whose handlers have not started, lets running handlers finish, waits
   * for pending confirms and replies, and disconnects. The waiting ends at the close timeout.
   * Called from a handler or a callback, which it would otherwise wait for, it returns at once and
   * closes behind it.
   */
  @Override
  public void close() {
    core.stopTaking();
    boolean first = closing.compareAndSet(false, true);
    if (Threads.inCallback()) {
      if (first) {
        new Thread(this::shutDown, "warren-close").start();
      }
    } else if (first) {
      shutDown();
    } else {
      closed.join();
    }
  }

  private void shutDown() {
    try {
      core.close();
    } finally {
      closed.complete(true);
    }
  }

  /** The settings of a client. */
  public static final class Builder {
    final String uri;
    String name = "warren";
    @Nullable String username;
    @Nullable String password;
    @Nullable SSLContext tls;
    Duration timeout = Limits.TIMEOUT;
    Duration closeTimeout = Limits.CLOSE_TIMEOUT;
    Duration heartbeat = Limits.HEARTBEAT;
    int maxSends = Limits.SENDS_IN_FLIGHT;
    long maxBytes = Limits.BYTES_IN_FLIGHT;
    MessageConverter converter = MessageConverter.json();
    ObservationRegistry observations = ObservationRegistry.NOOP;

    private Builder(String uri) {
      this.uri = uri.strip();
    }

    /** What the broker shows for this client's connections. */
    public Builder name(String name) {
      this.name = name;
      return this;
    }

    /** Logs in with these, not with what the URI holds. They need no escaping. */
    public Builder credentials(String username, String password) {
      this.username = username;
      this.password = password;
      return this;
    }

    /** Trust and keys for a TLS URI, instead of the JVM's. The host name is always verified. */
    public Builder tls(SSLContext tls) {
      this.tls = tls;
      return this;
    }

    /** The deadline of each send, request and admin call: 10 seconds unless set. */
    public Builder timeout(Duration timeout) {
      this.timeout = Limits.checkPositive("timeout", timeout);
      return this;
    }

    /** How long closing waits for handlers, confirms and replies: 30 seconds unless set. */
    public Builder closeTimeout(Duration closeTimeout) {
      this.closeTimeout = Limits.checkDuration("close timeout", closeTimeout);
      return this;
    }

    /** A link that is silent for twice this long counts as lost: 10 seconds unless set. */
    public Builder heartbeat(Duration heartbeat) {
      this.heartbeat = Limits.checkPositive("heartbeat", heartbeat);
      return this;
    }

    /**
     * Bounds the unfinished sends, to 10,000 and 64 MiB unless set. Past that a send waits for
     * room.
     */
    public Builder maxInFlight(int sends, long bytes) {
      if (sends < 1 || bytes < 1) {
        throw new IllegalArgumentException("The limits on sends in flight must be more than zero");
      }
      maxSends = sends;
      maxBytes = bytes;
      return this;
    }

    /** The converter of all templates and listeners that name no other. */
    public Builder converter(MessageConverter converter) {
      this.converter = converter;
      return this;
    }

    /** Observes sends and handlers, and carries trace context between them in headers. */
    public Builder observations(ObservationRegistry observations) {
      this.observations = observations;
      return this;
    }

    /** Connects, as {@link Warren#connect} does. */
    public Warren connect() {
      return new Warren(new Core(this));
    }
  }
}
