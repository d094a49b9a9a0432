package io.warrenmq.bench.load;

import static io.warrenmq.bench.load.Frames.NO_FLAGS;
import static io.warrenmq.bench.load.Frames.RESERVED;

import java.io.Closeable;
import java.io.IOException;
import java.util.Map;

/** A connection for all but messages. Each call waits for its answer. For one thread. */
public final class Control implements Closeable {
  private static final byte PASSIVE = 1;
  private static final byte DURABLE = 2;
  private static final short SUCCESS = 200;

  private final Wire wire;

  public Control(Endpoint endpoint) throws IOException {
    wire = Wire.small(endpoint);
  }

  public void declareExchange(String name, String type) throws IOException {
    wire.call(Method.EXCHANGE_DECLARE, RESERVED, name, type, DURABLE, Map.of());
  }

  public void deleteExchange(String name) throws IOException {
    wire.call(Method.EXCHANGE_DELETE, RESERVED, name, NO_FLAGS);
  }

  public void declareQueue(String name, Map<String, ?> arguments) throws IOException {
    wire.call(Method.QUEUE_DECLARE, RESERVED, name, DURABLE, arguments);
  }

  /** How many messages are ready in a queue. */
  public int depth(String queue) throws IOException {
    wire.call(Method.QUEUE_DECLARE, RESERVED, queue, PASSIVE, Map.of());
    return wire.in.getInt(wire.in.position() + 1 + (wire.in.get() & 0xff));
  }

  public void deleteQueue(String name) throws IOException {
    wire.call(Method.QUEUE_DELETE, RESERVED, name, NO_FLAGS);
  }

  public void bind(String queue, String exchange, String key, Map<String, ?> arguments)
      throws IOException {
    wire.call(Method.QUEUE_BIND, RESERVED, queue, exchange, key, NO_FLAGS, arguments);
  }

  public void unbind(String queue, String exchange, String key) throws IOException {
    wire.call(Method.QUEUE_UNBIND, RESERVED, queue, exchange, key, Map.of());
  }

  /** Publishes a transient message with no body, which goes out with the next call. */
  public void publishEmpty(String exchange, String key) throws IOException {
    wire.out.write(Frames.method(1, Method.PUBLISH, RESERVED, exchange, key, NO_FLAGS));
    wire.out.write(
        Frames.frame(
            Frames.HEADER, 1, Frames.fields(Messages.BASIC_CLASS, RESERVED, 0L, (short) 0)));
  }

  public void openAndCloseChannel() throws IOException {
    wire.callOn(2, Method.CHANNEL_OPEN, "");
    wire.callOn(2, Method.CHANNEL_CLOSE, SUCCESS, "", 0);
  }

  /** Closes the connection as the protocol asks. */
  public void signOff() throws IOException {
    try (wire) {
      wire.callOn(0, Method.CONNECTION_CLOSE, SUCCESS, "", 0);
    }
  }

  /** Closes the socket without a word. */
  @Override
  public void close() throws IOException {
    wire.close();
  }
}
