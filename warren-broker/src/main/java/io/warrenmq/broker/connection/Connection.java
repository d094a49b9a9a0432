package io.warrenmq.broker.connection;

import static io.warrenmq.broker.protocol.ReplyCode.CHANNEL_ERROR;
import static io.warrenmq.broker.protocol.ReplyCode.COMMAND_INVALID;
import static io.warrenmq.broker.protocol.ReplyCode.FRAME_ERROR;
import static io.warrenmq.broker.protocol.ReplyCode.NOT_ALLOWED;
import static io.warrenmq.broker.protocol.ReplyCode.UNEXPECTED_FRAME;

import io.netty.buffer.ByteBuf;
import io.netty.util.collection.IntObjectHashMap;
import io.netty.util.collection.IntObjectMap;
import io.warrenmq.broker.capacity.Limits;
import io.warrenmq.broker.protocol.AmqpException;
import io.warrenmq.broker.protocol.Frame;
import io.warrenmq.broker.protocol.Method;
import io.warrenmq.broker.protocol.ReplyCode;
import io.warrenmq.broker.routing.Session;
import java.net.SocketAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** One client's conversation: it hands frames to channels. All of it runs on one event loop. */
final class Connection implements FrameDecoder.Handler {
  private static final Logger log = LoggerFactory.getLogger(Connection.class);

  final Services services;
  final Loop loop;
  final Outbound out;
  final Intake intake;
  final Handshake handshake;
  final SocketAddress peer;

  /** Offers the frame at which reading stopped again. For any thread. */
  final Runnable resumeLater;

  private final Link link;
  private final Runnable flushLater;
  private final IntObjectMap<Channel> channels = new IntObjectHashMap<>();
  private final ArrayDeque<Subscription> readySubscriptions = new ArrayDeque<>(2);
  private final List<Channel> waitingForSync = new ArrayList<>();
  private @Nullable Session session;
  private @Nullable Deliveries withAcks;
  private long neededBatch;
  private long requestedBatch;
  private int unrequestedChanges;
  private long readAtMillis;
  private boolean closing;
  private boolean owesCloseOk;

  Connection(Services services, Loop loop, Link link, Outbound out, SocketAddress peer) {
    this.services = services;
    this.loop = loop;
    this.link = link;
    this.out = out;
    this.peer = peer;
    this.intake = new Intake(services, this);
    this.handshake = new Handshake(services, out, peer);
    this.resumeLater = () -> loop.execute(link::resume);
    Runnable flush = link::flushSoon;
    this.flushLater = () -> loop.execute(flush);
  }

  /** Null before the handshake has ended. */
  @Nullable Session session() {
    return session;
  }

  Collection<Channel> channels() {
    return channels.values();
  }

  boolean isClosing() {
    return closing;
  }

  boolean clientSupports(String capability) {
    return handshake.clientSupports(capability);
  }

  /** The broker's time when the frames at hand were read. */
  long readAtMillis() {
    return readAtMillis;
  }

  void beforeFrames() {
    readAtMillis = services.clock().millis();
  }

  /**
   * A stream's sync starts at once, beside the next read. A lone change waits for the end of the
   * turn, so that those of many connections share one.
   */
  void afterFrames() {
    settleAcks();
    if (unrequestedChanges == 1) {
      link.flushSoon();
    } else {
      requestSync();
    }
  }

  @Override
  public boolean onProtocolHeader(long header) {
    if (header != Frame.PROTOCOL_HEADER) {
      out.protocolHeader();
      closing = true;
      link.closeOnceFlushed();
      return false;
    }
    handshake.start();
    return true;
  }

  @Override
  public boolean onFrame(int type, int number, ByteBuf in) {
    if (out.waitingBytes() > Limits.UNREAD_REPLY_BYTES + (long) services.limits().maxMessageBytes()
        && !closing) {
      return false;
    }
    int method =
        type == Frame.METHOD || type == Frame.HEARTBEAT ? Method.NONE : Method.BASIC_PUBLISH;
    Channel channel = channels.get(number);
    try {
      if (type == Frame.METHOD) {
        method = in.readInt();
      }
      if (closing) {
        onFrameWhileClosing(method, number);
      } else if (channel == null || Method.isConnectionClass(method)) {
        onFrameOutsideChannels(type, number, method, in);
      } else if (type == Frame.METHOD) {
        return channel.onMethod(method, in);
      } else if (type == Frame.HEADER || type == Frame.BODY) {
        return channel.onContent(type, in);
      } else {
        throw unexpected(type, number);
      }
    } catch (AmqpException error) {
      refuse(error, channel, method);
    } catch (IndexOutOfBoundsException cutShort) {
      log.debug("Malformed frame from {}", peer, cutShort);
      fail(FRAME_ERROR.error("malformed frame: its content reaches past its end"), method);
    }
    return true;
  }

  private static AmqpException unexpected(int type, int number) {
    return type == Frame.HEADER || type == Frame.BODY || type == Frame.HEARTBEAT
        ? UNEXPECTED_FRAME.error("frame of type %d on channel %d", type, number)
        : FRAME_ERROR.error("unknown frame type %d", type);
  }

  private void onFrameOutsideChannels(int type, int number, int method, ByteBuf in) {
    if (type == Frame.HEARTBEAT && number == 0) {
      return;
    }
    boolean content = type == Frame.HEADER || type == Frame.BODY;
    if (type != Frame.METHOD && (number == 0 || !content)) {
      throw unexpected(type, number);
    }
    if (Method.isConnectionClass(method) != (number == 0)) {
      throw (number == 0 ? CHANNEL_ERROR : COMMAND_INVALID)
          .error("unexpected method %s on channel %d", Method.describe(method), number);
    }
    if (method == Method.CONNECTION_CLOSE) {
      acceptClose();
    } else if (session == null) {
      session = handshake.onMethod(method, in);
      if (session != null) {
        link.opened(handshake.frameMax);
      }
    } else if (method == Method.CHANNEL_OPEN) {
      openChannel(number, session);
    } else if (method == Method.CONNECTION_UPDATE_SECRET) {
      out.method(0, Method.CONNECTION_UPDATE_SECRET_OK).end();
    } else if (number == 0) {
      throw CHANNEL_ERROR.error("unexpected method in connection state running");
    } else if (method != Method.CHANNEL_CLOSE_OK) {
      // A close-ok can come late, when both sides closed the channel at once.
      throw CHANNEL_ERROR.error("expected 'channel.open'");
    }
  }

  private void openChannel(int number, Session of) {
    if (channels.size() >= handshake.channelMax) {
      throw NOT_ALLOWED.error(
          "number of channels opened (%d) has reached the negotiated channel_max (%d)",
          channels.size(), handshake.channelMax);
    }
    channels.put(number, new Channel(number, of, this));
    out.method(number, Method.CHANNEL_OPEN_OK).longString("").end();
  }

  void forget(Channel channel) {
    channels.remove(channel.number);
  }

  /** Closes the channel or the connection, as the error demands. */
  void refuse(AmqpException error, @Nullable Channel channel, int method) {
    if (channel == null || error.code().closesConnection()) {
      fail(error, method);
    } else {
      // Clients ask whether something exists by declaring it passively.
      boolean probe =
          error.code() == ReplyCode.NOT_FOUND
              && (method == Method.QUEUE_DECLARE || method == Method.EXCHANGE_DECLARE);
      log.atLevel(probe ? Level.DEBUG : Level.INFO)
          .log("Closing channel {} of {}: {}", channel.number, peer, printable(error.replyText()));
      channel.fail(error, method);
    }
  }

  /** Names are the client's text, and must not pass for lines of the log. */
  static String printable(String text) {
    return text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", "?");
  }

  void fail(AmqpException error, int method) {
    if (closing) {
      return;
    }
    if (error.code() != ReplyCode.CONNECTION_FORCED) {
      log.warn("Closing the connection of {}: {}", peer, printable(error.replyText()));
    }
    onSynced();
    release();
    if (error.code() == ReplyCode.ACCESS_REFUSED
        && !clientSupports("authentication_failure_close")) {
      link.closeOnceFlushed();
      return;
    }
    out.method(0, Method.CONNECTION_CLOSE).reason(error, method).end();
    link.closeSoon();
  }

  private void acceptClose() {
    settleAcks();
    channels.values().forEach(channel -> needsSync(channel.batchBeforeClose()));
    release();
    owesCloseOk = true;
    link.closeSoon();
  }

  private void onFrameWhileClosing(int method, int number) {
    if (number == 0 && !owesCloseOk) {
      if (method == Method.CONNECTION_CLOSE) {
        out.method(0, Method.CONNECTION_CLOSE_OK).end();
      } else if (method == Method.CONNECTION_CLOSE_OK) {
        link.closeOnceFlushed();
      }
    }
  }

  /** Gives back all that the connection holds. */
  void release() {
    closing = true;
    settleAcks();
    Release release = new Release();
    for (Channel channel : channels.values()) {
      channel.giveUp(release);
      channel.silence();
    }
    channels.clear();
    readySubscriptions.clear();
    release.run();
    if (session != null) {
      session.close();
    }
  }

  void gatherAcks(Deliveries of) {
    if (withAcks != of) {
      settleAcks();
      withAcks = of;
    }
  }

  void settleAcks() {
    Deliveries gathered = withAcks;
    if (gathered != null) {
      withAcks = null;
      gathered.settleAcks();
    }
  }

  void deliverSoon(Subscription subscription) {
    if (!closing) {
      readySubscriptions.add(subscription);
      link.flushSoon();
    }
  }

  /** Encodes what queues have set aside, as far as the socket has room. */
  void deliverReady() {
    while (!readySubscriptions.isEmpty() && out.hasRoom()) {
      Subscription subscription = readySubscriptions.remove();
      subscription.deliveries.deliver(subscription);
    }
  }

  boolean hasReadyDeliveries() {
    return !readySubscriptions.isEmpty();
  }

  void needsSync(long batch) {
    neededBatch = Math.max(neededBatch, batch);
    unrequestedChanges++;
  }

  void waitsForSync(Channel channel) {
    waitingForSync.add(channel);
    link.flushSoon();
  }

  void requestSync() {
    unrequestedChanges = 0;
    if (neededBatch > requestedBatch) {
      requestedBatch = neededBatch;
      services.journal().whenSynced(neededBatch, flushLater);
    }
  }

  /** Sends the confirms and replies whose batches are synced. Returns whether any was waiting. */
  boolean onSynced() {
    requestSync();
    long synced = services.journal().syncedBatch();
    if (owesCloseOk && synced >= neededBatch) {
      owesCloseOk = false;
      out.method(0, Method.CONNECTION_CLOSE_OK).end();
      // The client hangs up. Some take it for a failure if the broker does so first.
      link.closeSoon();
    }
    return !waitingForSync.isEmpty()
        && waitingForSync.removeIf(channel -> !channel.onSynced(synced));
  }
}
