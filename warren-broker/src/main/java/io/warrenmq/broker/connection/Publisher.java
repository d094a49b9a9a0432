package io.warrenmq.broker.connection;

import static io.warrenmq.broker.protocol.ReplyCode.FRAME_ERROR;
import static io.warrenmq.broker.protocol.ReplyCode.NOT_IMPLEMENTED;
import static io.warrenmq.broker.protocol.ReplyCode.UNEXPECTED_FRAME;

import io.netty.buffer.ByteBuf;
import io.warrenmq.broker.protocol.Frame;
import io.warrenmq.broker.protocol.Message;
import io.warrenmq.broker.protocol.Method;
import io.warrenmq.broker.protocol.Properties;
import io.warrenmq.broker.protocol.Property;
import io.warrenmq.broker.queue.Publication;
import io.warrenmq.broker.queue.Queue;
import org.jspecify.annotations.Nullable;

/** The publishing half of a channel: it puts a message together from its frames and routes it. */
final class Publisher {
  private static final int NO_ROUTE = 312;

  private final Channel channel;
  private final Connection connection;
  private final Publication publication;

  // Of the message that is arriving.
  private RouteCache.@Nullable Target target;
  private boolean mandatory;
  private byte @Nullable [] content;
  private int propertiesLength;
  private int filled;

  private long published;

  Publisher(Channel channel, Connection connection) {
    this.channel = channel;
    this.connection = connection;
    this.publication = new Publication(connection.services.journal());
  }

  long published() {
    return published;
  }

  /** Refuses a method that comes in the middle of a message. */
  void requireBetweenMessages() {
    if (target != null) {
      throw content == null
          ? UNEXPECTED_FRAME.error(
              "expected content header for class 60, got non content header frame instead")
          : UNEXPECTED_FRAME.error("expected content body, got non content body frame instead");
    }
  }

  void onPublish(ByteBuf in) {
    in.skipBytes(Short.BYTES);
    RouteCache.Target to = connection.loop.routes.read(in, channel.session.host());
    int flags = in.readByte();
    if ((flags & 2) != 0) {
      throw NOT_IMPLEMENTED.error("immediate=true");
    }
    mandatory = (flags & 1) != 0;
    target = to;
  }

  /** Returns false if there is no room for the message yet. */
  boolean onHeader(ByteBuf in) {
    if (target == null || content != null) {
      requireBetweenMessages();
      throw UNEXPECTED_FRAME.error("expected method frame, got non method frame instead");
    }
    int classId = in.readInt() >>> Short.SIZE;
    if (classId != Frame.BASIC_CLASS) {
      throw UNEXPECTED_FRAME.error(
          "expected content header for class 60, got one for class %d instead", classId);
    }
    long bodySize = in.readLong();
    connection.services.requireMessageFits(bodySize);
    propertiesLength = in.readableBytes();
    int length = propertiesLength + (int) bodySize;
    if (!connection.intake.reserve(length)) {
      return false;
    }
    try {
      content = new byte[length];
    } finally {
      if (content == null) {
        connection.intake.release(length);
      }
    }
    filled = 0;
    append(in, target, content);
    return true;
  }

  void onBody(ByteBuf in) {
    if (target == null || content == null) {
      requireBetweenMessages();
      throw UNEXPECTED_FRAME.error("expected method frame, got non method frame instead");
    }
    if (in.readableBytes() > content.length - filled) {
      throw FRAME_ERROR.error("content body is longer than its header said");
    }
    append(in, target, content);
  }

  private void append(ByteBuf in, RouteCache.Target to, byte[] bytes) {
    int length = in.readableBytes();
    in.readBytes(bytes, filled, length);
    filled += length;
    if (filled == bytes.length) {
      abandonMessage();
      to.requireMayPublish(channel.session);
      route(new Message(to.address, bytes, propertiesLength, connection.readAtMillis(), false), to);
    }
  }

  /** Forgets the message that is arriving, if any. */
  void abandonMessage() {
    if (content != null) {
      connection.intake.release(content.length);
    }
    content = null;
    target = null;
  }

  private void route(Message received, RouteCache.Target to) {
    Message message = received.namesSender() ? checkSender(received) : received;
    Queue[] queues = to.queues(channel.session, message);
    published++;
    Transaction transaction = channel.transaction();
    if (transaction != null) {
      transaction.publish(message, queues, mandatory);
    } else {
      boolean accepted = enqueue(message, queues, mandatory);
      channel.published(publication.batch(), accepted);
    }
  }

  private Message checkSender(Message message) {
    Properties properties = message.properties();
    channel.session.access().requireMaySendAs(properties.text(Property.USER_ID));
    if (!Message.DIRECT_REPLY_TO.equals(properties.text(Property.REPLY_TO))) {
      return message;
    }
    return message.with(properties.with(Property.REPLY_TO, channel.deliveries.replyAddress()));
  }

  /** Returns false if a full queue refused the message. */
  boolean enqueue(Message message, Queue[] queues, boolean returnIfUnroutable) {
    publication.publish(message, queues);
    if (queues.length == 0 && returnIfUnroutable) {
      Outbound out = connection.out.method(channel.number, Method.BASIC_RETURN);
      out.shortInt(NO_ROUTE).shortString("NO_ROUTE").raw(message.address().bytes());
      out.endWith(channel.number, message.withoutBcc());
    }
    return !publication.rejected();
  }
}
