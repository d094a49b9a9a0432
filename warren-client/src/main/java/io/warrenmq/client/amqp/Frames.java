package io.warrenmq.client.amqp;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.impl.AMQImpl;
import io.netty.buffer.ByteBuf;

/**
 * The layout of a frame: its type, its channel, the payload's size, the payload and an end mark.
 */
final class Frames {

  static final int SIZE_AT = 3;
  static final int PAYLOAD_AT = 7;
  static final int OVERHEAD_BYTES = PAYLOAD_AT + 1;

  private Frames() {}

  /** The first four bytes of a method of the class {@code basic}. */
  static int basicMethod(int index) {
    return AMQImpl.Basic.INDEX << Short.SIZE | index;
  }

  static int mostPayloadBytes(Connection connection) {
    int frameMax = connection.getFrameMax();
    return (frameMax == 0 ? AmqpUri.MAX_BODY_BYTES : frameMax) - OVERHEAD_BYTES;
  }

  /** Returns where the frame starts. */
  static int begin(ByteBuf out, int type, int channel) {
    int start = out.writerIndex();
    out.writeMedium(type << Short.SIZE | channel).writeInt(0);
    return start;
  }

  /** Returns the size of the payload. */
  static int end(ByteBuf out, int start) {
    int bytes = out.writerIndex() - start - PAYLOAD_AT;
    out.setInt(start + SIZE_AT, bytes).writeByte(AMQP.FRAME_END);
    return bytes;
  }
}
