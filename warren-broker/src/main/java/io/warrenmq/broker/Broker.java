package io.warrenmq.broker;

import io.netty.handler.ssl.SslContext;
import io.warrenmq.broker.auth.PasswordHash;
import io.warrenmq.broker.auth.Permission;
import io.warrenmq.broker.auth.Users;
import io.warrenmq.broker.capacity.Limits;
import io.warrenmq.broker.routing.Names;
import io.warrenmq.broker.routing.VirtualHosts;
import io.warrenmq.broker.store.StoreSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A running AMQP 0-9-1 broker.
 *
 * <pre>{@code
 * try (Broker broker = Broker.start(Path.of("data"))) {
 *   connectionFactory.setUri(broker.uri());
 * }
 * }</pre>
 *
 * <p>A persistent message on a durable queue is confirmed only once it is synced to disk. All
 * methods are safe for any thread. The broker's threads are daemons, so it does not keep a JVM
 * alive, and nothing confirmed is lost if the JVM ends without {@link #close}.
 */
public final class Broker implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(Broker.class);

  private static final String OWNER = "warren";

  private final DataDirectory directory;
  private final Node node;
  private final Management management;
  private final InetSocketAddress address;
  private final URI uri;
  private boolean closed;

  /**
   * Starts a broker on a free loopback port, and returns when it accepts connections.
   *
   * @param dataDirectory made if it is missing
   * @throws BrokerException if the directory is in use, damaged or of a newer format
   */
  public static Broker start(Path dataDirectory) {
    return builder().dataDirectory(dataDirectory).start();
  }

  /** For any other choice than the defaults. */
  public static BrokerBuilder builder() {
    return new BrokerBuilder();
  }

  /**
   * Makes a damaged data directory usable again. It moves the files as they are into a
   * subdirectory, and writes all that is readable in their place, so it needs room for the queued
   * messages. A directory that is not damaged stays as it is.
   *
   * @throws BrokerException if the directory is in use or of a newer format, or the disk fails; it
   *     is safe to call this again
   */
  public static RepairReport repair(Path dataDirectory) {
    try {
      return Repair.run(dataDirectory);
    } catch (IOException failure) {
      throw refusal(failure);
    }
  }

  static Broker start(BrokerBuilder options) {
    try {
      SslContext tls = options.tls == null ? null : options.tls.load();
      DataDirectory directory = DataDirectory.open(options.dataDirectory);
      Node node = null;
      try {
        Limits limits = options.limits();
        node =
            new Node(
                directory.disk(),
                StoreSettings.of(limits),
                limits,
                options.clock,
                options.eventLoops);
        return new Broker(directory, node, options, tls);
      } catch (IOException | RuntimeException failure) {
        try (directory) {
          if (node != null) {
            node.close();
          }
        }
        throw failure;
      }
    } catch (IOException failure) {
      throw refusal(failure);
    }
  }

  private static BrokerException refusal(IOException failure) {
    // The message of this kind is often just the path, and an interrupted call has none.
    return failure instanceof FileSystemException || failure.getMessage() == null
        ? new BrokerException("cannot use the data directory: " + failure, failure)
        : new BrokerException(failure.getMessage(), failure);
  }

  private Broker(
      DataDirectory directory, Node node, BrokerBuilder options, @Nullable SslContext tls)
      throws IOException {
    this.directory = directory;
    this.node = node;
    this.management = new Management(node);
    String password = options.password != null ? options.password : Names.generate("");
    Users users = node.services.users();
    users.admitOwner(OWNER, password);
    if (options.definitions != null) {
      management.importDefinitions(options.definitions);
    }
    if (options.guestUser && users.all().isEmpty()) {
      node.services.journal().atomically(() -> addGuest(users));
    }
    this.address = node.server.listen(new InetSocketAddress(options.host, options.port), tls);
    this.uri =
        URI.create(
            (tls == null ? "amqp://" : "amqps://")
                + OWNER
                + ":"
                + password
                + "@"
                + hostAndPort()
                + "/%2F");
  }

  private static boolean addGuest(Users users) {
    users.put(Users.GUEST, PasswordHash.of(Users.GUEST), List.of("administrator"));
    return users.permit(Users.GUEST, VirtualHosts.DEFAULT, Permission.ALL);
  }

  private String hostAndPort() {
    InetAddress bound = address.getAddress();
    String host =
        bound.isAnyLocalAddress()
            ? InetAddress.getLoopbackAddress().getHostAddress()
            : address.getHostString();
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + port();
  }

  /**
   * Where and how the embedding program connects, with every right in every virtual host. It holds
   * a password that was generated for this broker and is stored nowhere, so keep it out of logs.
   */
  public URI uri() {
    return uri;
  }

  /** The port on which it accepts AMQP connections. */
  public int port() {
    return address.getPort();
  }

  /** Where its files are. */
  public Path dataDirectory() {
    return directory.disk().directory();
  }

  /** To look at the broker and to change it, without a connection. */
  public Management management() {
    return management;
  }

  /**
   * Closes all connections and syncs what is not yet on disk. When it returns, none of the broker's
   * threads, files or ports is left. A second call does nothing.
   */
  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    try (directory) {
      node.close();
    } catch (IOException failure) {
      log.warn("Cannot let go of the data directory {}", dataDirectory(), failure);
    }
  }

  /** Its address and directory, without the password. */
  @Override
  public String toString() {
    return "Warren broker on " + hostAndPort() + " with its data in " + dataDirectory();
  }
}
