package io.warrenmq.broker.connection;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.warrenmq.broker.auth.PasswordHash;
import io.warrenmq.broker.auth.Permission;
import io.warrenmq.broker.auth.Users;
import io.warrenmq.broker.capacity.Alarms;
import io.warrenmq.broker.capacity.Allowance;
import io.warrenmq.broker.capacity.Limits;
import io.warrenmq.broker.capacity.Memory;
import io.warrenmq.broker.protocol.Frame;
import io.warrenmq.broker.protocol.Frames;
import io.warrenmq.broker.protocol.Method;
import io.warrenmq.broker.protocol.ReplyCode;
import io.warrenmq.broker.queue.QueueContext;
import io.warrenmq.broker.queue.Timers;
import io.warrenmq.broker.routing.VirtualHosts;
import io.warrenmq.broker.store.Store;
import io.warrenmq.broker.store.StoreSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;

/**
 * A fuzz target for Jazzer: it plays any bytes to a real connection of a new broker. The broker may
 * refuse them, but must not fail inside, write a malformed frame or keep any memory.
 */
public final class WireFuzzer {
  private static final Limits LIMITS =
      new Limits(
          4096,
          Limits.DEFAULT_CHANNEL_MAX,
          1,
          Duration.ofHours(1),
          Duration.ofHours(1),
          16 << 20,
          0);
  private static final PasswordHash PASSWORD = PasswordHash.of("p");
  private static final byte[] OPENING =
      Frames.join(Frames.PROTOCOL_HEADER, Frames.logIn("u", "p", 0), Frames.openChannel(1));

  private WireFuzzer() {}

  /** The first byte says whether the rest comes before or after a login, and in which pieces. */
  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    if (input.length == 0) {
      return;
    }
    Alarms alarms = new Alarms();
    Memory memory = new Memory(LIMITS.memoryBudget(), alarms);
    try (Store store =
        new Store(new DiscardingDisk(), new StoreSettings(1 << 16, 1 << 14, 0), alarms)) {
      Services services = services(store, memory, alarms);
      EmbeddedChannel socket = new EmbeddedChannel();
      InetSocketAddress peer = new InetSocketAddress(InetAddress.getLoopbackAddress(), 1);
      socket.pipeline().addLast(new Link(services, new Loop(socket.eventLoop()), socket, peer));

      send(socket, store, input[0] < 0 ? Frames.PROTOCOL_HEADER : OPENING);
      int piece = 1 + (input[0] & 0x7F) * 8;
      for (int at = 1; at < input.length && socket.isOpen(); at += piece) {
        send(socket, store, Arrays.copyOfRange(input, at, Math.min(input.length, at + piece)));
      }
      checkReplies(socket);

      socket.finishAndReleaseAll();
      services.hosts().delete(VirtualHosts.DEFAULT);
      if (memory.used() != 0) {
        throw new AssertionError(memory.used() + " bytes are still counted as in use");
      }
    }
  }

  private static Services services(Store store, Memory memory, Alarms alarms) {
    InstantSource clock = InstantSource.system();
    VirtualHosts hosts =
        new VirtualHosts(new QueueContext(store, memory, new Timers(clock, (_, _) -> {})));
    Users users = new Users(store.definitions());
    users.put("u", PASSWORD, List.of());
    users.permit("u", VirtualHosts.DEFAULT, Permission.ALL);
    return new Services(
        LIMITS,
        clock,
        alarms,
        memory,
        new Allowance(8192, memory),
        new Allowance(8192, memory),
        store,
        users,
        hosts);
  }

  private static void send(EmbeddedChannel socket, Store store, byte[] bytes) {
    socket.writeInbound(Unpooled.wrappedBuffer(bytes));
    // Each sync lets the connection go on to the next method that waits for one.
    for (long before = -1; before != store.journal().latestBatch(); socket.runPendingTasks()) {
      before = store.journal().latestBatch();
      store.stepWriter(System.nanoTime());
    }
  }

  private static void checkReplies(EmbeddedChannel socket) {
    ByteBuf all = Unpooled.buffer();
    for (ByteBuf part = socket.readOutbound(); part != null; part = socket.readOutbound()) {
      all.writeBytes(part);
      part.release();
    }
    while (all.isReadable()) {
      int type = all.readUnsignedMedium() >> Short.SIZE;
      ByteBuf payload = all.readSlice(all.readInt());
      if (all.readUnsignedByte() != Frame.END) {
        throw new AssertionError("the broker wrote a malformed frame");
      }
      if (type == Frame.METHOD
          && payload.readInt() == Method.CONNECTION_CLOSE
          && payload.readUnsignedShort() == ReplyCode.INTERNAL_ERROR.number()) {
        throw new AssertionError("the broker failed inside");
      }
    }
  }
}
