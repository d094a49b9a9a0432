package io.warrenmq.client.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Consumer;
import com.rabbitmq.client.Envelope;
import com.rabbitmq.client.MalformedFrameException;
import com.rabbitmq.client.impl.AMQImpl;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import io.netty.util.collection.IntObjectHashMap;
import io.netty.util.collection.IntObjectMap;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Splits what a socket reads into frames. Deliveries to the client's own consumers go straight to
 * them, without the native client's copies, locks and queues. All else goes on to the native
 * client, in the order in which it came.
 */
final class FrameReader extends LengthFieldBasedFrameDecoder {

  private static final int DELIVER = Frames.basicMethod(AMQImpl.Basic.Deliver.INDEX);
  private static final int ACK = Frames.basicMethod(AMQImpl.Basic.Ack.INDEX);
  private static final int NACK = Frames.basicMethod(AMQImpl.Basic.Nack.INDEX);

  /** What is done with a channel's frames, for as long as it is open. */
  private sealed interface Rule {
    Channel channel();
  }

  private record DeliverTo(Channel channel, Consumer consumer) implements Rule {}

  private record Renumber(Channel channel, long uncounted) implements Rule {}

  private final Map<Integer, Rule> rules = new ConcurrentHashMap<>();

  /** Confined to the loop. The frames of different channels may come interleaved. */
  private final IntObjectMap<Delivery> underWay = new IntObjectHashMap<>();

  private final RepeatedName consumerTags = new RepeatedName();
  private final RepeatedName exchanges = new RepeatedName();
  private final RepeatedName routingKeys = new RepeatedName();

  FrameReader() {
    super(AmqpUri.MAX_BODY_BYTES, Frames.SIZE_AT, Integer.BYTES, 1, 0);
    // Or the buffer grows over many reads of large frames, past what Netty pools.
    setDiscardAfterReads(1);
    setCumulator(FrameReader::gatherOnHeap);
  }

  /** One copy of a whole read costs less than taking frame after frame from a socket's buffer. */
  private static ByteBuf gatherOnHeap(ByteBufAllocator allocator, ByteBuf held, ByteBuf read) {
    try {
      if (held.isReadable()) {
        return held.writeBytes(read);
      }
      held.release();
      return allocator.heapBuffer(read.readableBytes()).writeBytes(read);
    } finally {
      read.release();
    }
  }

  /** From here on, this consumer gets all the channel's deliveries, on the loop. */
  void deliverTo(Consumer consumer, Channel channel) {
    add(new DeliverTo(channel, consumer));
  }

  /**
   * Leaves a channel to the native client. As that numbers its own publishes from 1, it gets each
   * confirm with a number that is lower by those that it has not counted.
   */
  void handOver(Channel channel, long uncounted) {
    add(new Renumber(channel, uncounted));
  }

  private void add(Rule rule) {
    int number = rule.channel().getChannelNumber();
    // A closed channel's number may belong to another by now.
    rules.compute(number, (_, present) -> rule.channel().isOpen() ? rule : present);
    rule.channel().addShutdownListener(_ -> rules.remove(number, rule));
  }

  @Override
  protected @Nullable ByteBuf extractFrame(
      ChannelHandlerContext context, ByteBuf in, int start, int bytes) {
    int type = in.getByte(start);
    int channel = in.getUnsignedShort(start + 1);
    try {
      if (in.getByte(start + bytes - 1) != (byte) AMQP.FRAME_END) {
        throw new MalformedFrameException("A frame from the broker lacks its end mark");
      }
      ByteBuffer payload =
          ByteBuffer.wrap(
              in.array(),
              in.arrayOffset() + start + Frames.PAYLOAD_AT,
              bytes - Frames.OVERHEAD_BYTES);
      if (type == AMQP.FRAME_METHOD
          ? takeMethod(channel, payload)
          : takeContent(type, channel, payload)) {
        return null;
      }
      // Retained, as Netty frees what it has read before it passes the last frame on.
      return type == AMQP.FRAME_HEADER
          ? ContentHeaders.readableFrame(channel, payload)
          : in.retainedSlice(start, bytes);
    } catch (IOException e) {
      throw new DecoderException(e);
    }
  }

  /** Returns false, perhaps having changed the payload, if the native client is to have it. */
  private boolean takeMethod(int channel, ByteBuffer payload) {
    // A method ends the content before it, whole or not.
    underWay.remove(channel);
    Rule rule = rules.get(channel);
    if (rule == null || !rule.channel().isOpen()) {
      return false;
    }
    int method = payload.getInt();
    if (method == DELIVER && rule instanceof DeliverTo own) {
      underWay.put(channel, new Delivery(own.consumer, payload));
      return true;
    }
    if ((method == ACK || method == NACK) && rule instanceof Renumber shared) {
      int tagAt = payload.position();
      payload.putLong(tagAt, payload.getLong(tagAt) - shared.uncounted);
    }
    return false;
  }

  private boolean takeContent(int type, int channel, ByteBuffer payload) throws IOException {
    Delivery delivery = underWay.get(channel);
    if (delivery != null && delivery.add(type, payload)) {
      underWay.remove(channel);
    }
    return delivery != null;
  }

  /** A message that is put together from its method, its header and its body frames. */
  private final class Delivery {
    private static final byte[] NO_BODY = {};

    private final Consumer consumer;
    private final String consumerTag;
    private final Envelope envelope;
    private AMQP.@Nullable BasicProperties properties;
    private byte[] body = NO_BODY;
    private int filled;

    Delivery(Consumer consumer, ByteBuffer method) {
      this.consumer = consumer;
      consumerTag = consumerTags.read(method);
      envelope =
          new Envelope(
              method.getLong(),
              method.get() != 0,
              exchanges.read(method),
              routingKeys.read(method));
    }

    /** Returns true once the consumer has the message. */
    boolean add(int type, ByteBuffer payload) throws IOException {
      int bytes = payload.remaining();
      if (type == AMQP.FRAME_HEADER && properties == null) {
        properties = ContentHeaders.read(payload);
        long size = properties.getBodySize();
        if (size < 0 || size > AmqpUri.MAX_BODY_BYTES) {
          throw new MalformedFrameException(
              "A body of " + size + " bytes is above the limit of " + AmqpUri.MAX_BODY_BYTES);
        }
        body = new byte[(int) size];
      } else if (type == AMQP.FRAME_BODY && properties != null && bytes <= body.length - filled) {
        payload.get(body, filled, bytes);
        filled += bytes;
      } else {
        throw new MalformedFrameException("A frame from the broker does not fit its message");
      }
      if (filled == body.length) {
        consumer.handleDelivery(consumerTag, envelope, properties, body);
      }
      return filled == body.length;
    }
  }

  /** Reads a short string that mostly equals the one before, and then costs no new one. */
  private static final class RepeatedName {
    private byte[] bytes = {};
    private String text = "";

    String read(ByteBuffer method) {
      int length = Byte.toUnsignedInt(method.get());
      int from = method.arrayOffset() + method.position();
      method.position(method.position() + length);
      if (!Arrays.equals(bytes, 0, bytes.length, method.array(), from, from + length)) {
        bytes = Arrays.copyOfRange(method.array(), from, from + length);
        text = new String(bytes, UTF_8);
      }
      return text;
    }
  }
}
