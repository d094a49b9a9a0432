package io.warrenmq.client.amqp;

import io.netty.buffer.AbstractByteBufAllocator;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.buffer.UnpooledHeapByteBuf;

/** Gives a small frame a plain array, since it lives only until {@link FrameGatherer} copies it. */
final class FrameAllocator extends AbstractByteBufAllocator {
  static final FrameAllocator INSTANCE = new FrameAllocator();

  private FrameAllocator() {
    super(true);
  }

  @Override
  public ByteBuf buffer(int bytes) {
    return directBuffer(bytes);
  }

  /** The native client asks for a direct buffer for each body, but can write to any. */
  @Override
  public ByteBuf directBuffer(int bytes) {
    return bytes <= FrameGatherer.SMALL_BYTES
        ? new UnpooledHeapByteBuf(UnpooledByteBufAllocator.DEFAULT, bytes, Integer.MAX_VALUE)
        : super.directBuffer(bytes);
  }

  @Override
  public ByteBuf directBuffer(int bytes, int mostBytes) {
    return newDirectBuffer(bytes, mostBytes);
  }

  @Override
  protected ByteBuf newDirectBuffer(int bytes, int mostBytes) {
    return ByteBufAllocator.DEFAULT.directBuffer(bytes, mostBytes);
  }

  @Override
  protected ByteBuf newHeapBuffer(int bytes, int mostBytes) {
    return ByteBufAllocator.DEFAULT.heapBuffer(bytes, mostBytes);
  }

  @Override
  public boolean isDirectBufferPooled() {
    return ByteBufAllocator.DEFAULT.isDirectBufferPooled();
  }
}
