package io.warrenmq.client.amqp;

import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FrameReaderTest {
  @Test
  void aBodyThatGoesOnToTheNativeClientKeepsItsBufferFromBeingReused() {
    ByteBuf read = Unpooled.directBuffer();
    int start = Frames.begin(read, AMQP.FRAME_BODY, 1);
    Frames.end(read.writeZero(10_000), start);
    byte[] sent = ByteBufUtil.getBytes(read);
    EmbeddedChannel socket = new EmbeddedChannel(new FrameReader());

    socket.writeInbound(read);

    ByteBuf frame = socket.readInbound();
    assertThat(read.refCnt()).isZero();
    assertThat(frame.refCnt()).isOne();
    assertThat(ByteBufUtil.getBytes(frame)).isEqualTo(sent);
    assertThat(frame.release()).isTrue();
  }

  @Test
  void framesComeOutWholeHoweverTheReadsCutThem() {
    Random random = new Random(1);
    ByteBuf stream = Unpooled.buffer();
    for (int i = 0; i < 200; i++) {
      byte[] payload = new byte[random.nextInt(1 << random.nextInt(18))];
      random.nextBytes(payload);
      int start = Frames.begin(stream, AMQP.FRAME_BODY, i);
      Frames.end(stream.writeBytes(payload), start);
    }
    byte[] sent = ByteBufUtil.getBytes(stream);
    EmbeddedChannel socket = new EmbeddedChannel(new FrameReader());

    while (stream.isReadable()) {
      int bytes = Math.min(stream.readableBytes(), 1 + random.nextInt(1 << random.nextInt(17)));
      socket.writeInbound(Unpooled.directBuffer().writeBytes(stream, bytes));
    }

    assertThat(socket.inboundMessages()).hasSize(200);
    ByteBuf frames = Unpooled.wrappedBuffer(socket.inboundMessages().toArray(ByteBuf[]::new));
    assertThat(ByteBufUtil.getBytes(frames)).isEqualTo(sent);
    frames.release();
  }
}
