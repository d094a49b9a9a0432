package io.warrenmq.broker.protocol;

/** A frame is a type, a channel, a payload length, the payload and an end marker. */
public final class Frame {
  public static final int METHOD = 1;
  public static final int HEADER = 2;
  public static final int BODY = 3;
  public static final int HEARTBEAT = 8;

  public static final int END = 0xCE;
  public static final int PREFIX_BYTES = 7;
  public static final int OVERHEAD_BYTES = PREFIX_BYTES + 1;

  /** {@code AMQP 0 0 9 1}, with which a client opens. */
  public static final long PROTOCOL_HEADER = 0x414D_5150_0000_0901L;

  /** The only class that has content. */
  public static final int BASIC_CLASS = 60;

  /** Class, weight and body size, before the properties of a content header. */
  public static final int CONTENT_HEADER_BYTES = 12;

  private Frame() {}
}
