package io.warrenmq.broker.connection;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.warrenmq.broker.protocol.Frame;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FrameDecoderTest {
  private static final int WINDOW = FrameDecoder.newWindow().capacity();

  private record Sent(int type, int channel, ByteBuffer payload) {}

  @Test
  void framesOfAnySizeComeOutWholeHoweverTheyAreSplitAndStopped() {
    for (int seed = 0; seed < 100; seed++) {
      Random random = new Random(seed);
      List<Sent> sent = new ArrayList<>();
      ByteBuf wire = Unpooled.wrappedBuffer(new byte[2 << 20]).clear();
      wire.writeLong(Frame.PROTOCOL_HEADER);
      for (int i = 0; i < 40; i++) {
        byte[] payload = new byte[payloadSize(random)];
        random.nextBytes(payload);
        Sent frame =
            new Sent(1 + random.nextInt(3), random.nextInt(1 << 16), ByteBuffer.wrap(payload));
        wire.writeByte(frame.type).writeShort(frame.channel).writeInt(payload.length);
        wire.writeBytes(payload).writeByte(Frame.END);
        sent.add(frame);
      }

      assertThat(decode(wire, random)).as("seed %d", seed).isEqualTo(sent);
    }
  }

  private static int payloadSize(Random random) {
    return switch (random.nextInt(4)) {
      case 0 -> random.nextInt(3);
      case 1 -> WINDOW - Frame.OVERHEAD_BYTES + random.nextInt(-2, 3);
      case 2 -> random.nextInt(2 * WINDOW);
      default -> random.nextInt(300);
    };
  }

  private static List<Sent> decode(ByteBuf wire, Random random) {
    List<Sent> seen = new ArrayList<>();
    FrameDecoder.Handler handler =
        new FrameDecoder.Handler() {
          @Override
          public boolean onProtocolHeader(long header) {
            return true;
          }

          @Override
          public boolean onFrame(int type, int channel, ByteBuf payload) {
            byte[] bytes = ByteBufUtil.getBytes(payload);
            payload.skipBytes(random.nextInt(bytes.length + 1));
            return random.nextInt(4) > 0
                && seen.add(new Sent(type, channel, ByteBuffer.wrap(bytes)));
          }
        };
    FrameDecoder decoder = new FrameDecoder(FrameDecoder.newWindow());
    decoder.limitFrames(2 * WINDOW);
    for (boolean drained = true; wire.isReadable() || !drained; drained = decoder.decode(handler)) {
      int length =
          Math.min(wire.readableBytes(), random.nextInt(random.nextBoolean() ? 10 : 3 * WINDOW));
      decoder.add(ByteBufAllocator.DEFAULT, Unpooled.directBuffer(length).writeBytes(wire, length));
    }
    return seen;
  }
}
