package io.warrenmq.client.amqp;

import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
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
    assertThat(read.refCnt()).isOne();
    assertThat(ByteBufUtil.getBytes(frame)).isEqualTo(sent);
    frame.release();
    assertThat(read.refCnt()).isZero();
  }
}
