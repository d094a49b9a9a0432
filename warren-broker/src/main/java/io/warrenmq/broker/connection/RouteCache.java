package io.warrenmq.broker.connection;

import io.netty.buffer.ByteBuf;
import io.warrenmq.broker.protocol.Address;
import io.warrenmq.broker.protocol.Message;
import io.warrenmq.broker.protocol.Wire;
import io.warrenmq.broker.queue.Queue;
import io.warrenmq.broker.routing.Route;
import io.warrenmq.broker.routing.Session;
import io.warrenmq.broker.routing.VirtualHost;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Finds where a publish goes from the bytes of its exchange and key, so that most messages are
 * routed with no string, no lock and no pattern. One for each event loop.
 */
final class RouteCache {
  private static final int SLOTS = 8192;
  private static final int PROBES = 4;

  /** An address in a virtual host, and what was last found out about it. */
  static final class Target {
    final Address address;
    private final VirtualHost host;
    private final int hash;
    private @Nullable Route route;
    private @Nullable Session allowed;
    private long allowedAtVersions;

    private Target(Address address, VirtualHost host, int hash) {
      this.address = address;
      this.host = host;
      this.hash = hash;
    }

    void requireMayPublish(Session session) {
      // Both only rise, so their sum changes whenever either does.
      long versions = host.version() + session.access().version();
      if (allowed != session || allowedAtVersions != versions) {
        session.requireMayPublish(address.exchange());
        allowed = session;
        allowedAtVersions = versions;
      }
    }

    Queue[] queues(Session session, Message message) {
      if (message.hasCopyKeys()) {
        return session.route(message).queues();
      }
      if (route == null || route.usedHeaders() || route.version() != host.version()) {
        route = session.route(message);
      }
      return route.queues();
    }
  }

  private final @Nullable Target[] targets = new Target[SLOTS];
  private final byte[] bytes = new byte[2 * (1 + Wire.SHORT_STRING_BYTES)];
  private final CRC32C hasher = new CRC32C();
  private int evictions;

  /** Reads an exchange and a routing key. */
  Target read(ByteBuf in, VirtualHost host) {
    int start = in.readerIndex();
    Wire.skipShortString(in);
    Wire.skipShortString(in);
    int length = in.readerIndex() - start;
    in.getBytes(start, bytes, 0, length);
    hasher.reset();
    hasher.update(bytes, 0, length);
    int hash = (int) hasher.getValue() + host.name().hashCode();

    int probe = 0;
    for (; probe < PROBES; probe++) {
      Target known = targets[(hash + probe) & (SLOTS - 1)];
      if (known == null) {
        break;
      }
      byte[] theirs = known.address.bytes();
      if (known.hash == hash
          && known.host == host
          && Arrays.equals(theirs, 0, theirs.length, bytes, 0, length)) {
        return known;
      }
    }
    Target target = new Target(Address.decode(Arrays.copyOf(bytes, length)), host, hash);
    int slot = hash + (probe < PROBES ? probe : evictions++ & (PROBES - 1));
    targets[slot & (SLOTS - 1)] = target;
    return target;
  }

  /** Lets go of queues and sessions that may be long gone. */
  void clear() {
    Arrays.fill(targets, null);
  }
}
