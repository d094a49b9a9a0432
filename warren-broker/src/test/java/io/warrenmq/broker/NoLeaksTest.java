package io.warrenmq.broker;

import static org.awaitility.Awaitility.await;

import io.netty.buffer.ByteBufAllocator;
import org.junit.jupiter.api.Test;

class NoLeaksTest {
  @Test
  void findsABufferThatWasNeverReleased() {
    ByteBufAllocator.DEFAULT.directBuffer(1).writeByte(1);

    await().until(() -> !NoLeaks.takeLeaks().isEmpty());
  }
}
