package io.warrenmq.broker;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBufAllocator;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Fails any test class of this module after which a buffer turns out never to have been released.
 */
public final class NoLeaks implements AfterAllCallback {
  static List<String> takeLeaks() {
    System.gc();
    // Netty looks for leaks when it hands out a buffer.
    ByteBufAllocator.DEFAULT.directBuffer(1).release();
    List<String> found = new ArrayList<>(RecordingLeakDetector.leaks);
    RecordingLeakDetector.leaks.clear();
    return found;
  }

  @Override
  public void afterAll(ExtensionContext context) {
    assertThat(takeLeaks()).as("leaked buffers").isEmpty();
  }
}
