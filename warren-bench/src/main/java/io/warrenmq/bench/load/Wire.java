package io.warrenmq.bench.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.Map;

/** A connection with channel 1 open. One thread may read while another writes. */
final class Wire implements Closeable {
  private static final int ANSWER_MILLIS = 60_000;
  private static final int SMALL_BUFFER_BYTES = 2048;

  final OutputStream out;

  /** After a read it stands at the frame's payload, or at the method's arguments. */
  final ByteBuffer in;

  private final Socket socket;
  private final InputStream source;
  private int next;
  private int filled;

  /** For a stream of messages. */
  static Wire large(Endpoint endpoint) throws IOException {
    return new Wire(endpoint, 4 * Frames.MAX_BYTES, 1 << 16);
  }

  /** For methods alone, and cheap to have by the thousand. */
  static Wire small(Endpoint endpoint) throws IOException {
    return new Wire(endpoint, SMALL_BUFFER_BYTES, SMALL_BUFFER_BYTES);
  }

  private Wire(Endpoint endpoint, int inBytes, int outBytes) throws IOException {
    socket = endpoint.sockets().createSocket("127.0.0.1", endpoint.port());
    socket.setTcpNoDelay(true);
    socket.setSoTimeout(ANSWER_MILLIS);
    source = socket.getInputStream();
    in = ByteBuffer.allocate(inBytes);
    out = new BufferedOutputStream(socket.getOutputStream(), outBytes);
    out.write(new byte[] {'A', 'M', 'Q', 'P', 0, 0, 9, 1});
    expect(Method.CONNECTION_START);
    byte[] login = "\0guest\0guest".getBytes(UTF_8);
    out.write(Frames.method(0, Method.CONNECTION_START_OK, Map.of(), "PLAIN", login, "en_US"));
    expect(Method.CONNECTION_TUNE);
    short channels = 16;
    short heartbeatSeconds = 0;
    out.write(
        Frames.method(0, Method.CONNECTION_TUNE_OK, channels, Frames.MAX_BYTES, heartbeatSeconds));
    callOn(0, Method.CONNECTION_OPEN, "/", "", Frames.NO_FLAGS);
    call(Method.CHANNEL_OPEN, "");
  }

  /** Lets reads wait for ever, which saves a system call on each. */
  void stream() throws IOException {
    socket.setSoTimeout(0);
  }

  void call(int method, Object... arguments) throws IOException {
    callOn(1, method, arguments);
  }

  /** Sends a method and reads its answer, which has the next id. */
  void callOn(int channel, int method, Object... arguments) throws IOException {
    out.write(Frames.method(channel, method, arguments));
    expect(method + 1);
  }

  private void expect(int expected) throws IOException {
    out.flush();
    int method = readMethod();
    if (method != expected) {
      throw unexpected(method);
    }
  }

  static IOException unexpected(int method) {
    return new IOException("unexpected AMQP method " + (method >> 16) + "." + (method & 0xffff));
  }

  int readMethod() throws IOException {
    readFrame(Frames.METHOD);
    int method = in.getInt();
    if (method == Method.CONNECTION_CLOSE || method == Method.CHANNEL_CLOSE) {
      int code = in.getShort();
      int length = in.get() & 0xff;
      throw new IOException(
          "closed by the broker: "
              + code
              + " "
              + new String(bytes(), in.position(), length, UTF_8));
    }
    return method;
  }

  /** Reads a frame of this type and returns the size of its payload. */
  int readFrame(int expectedType) throws IOException {
    int type;
    int payloadBytes;
    do {
      fill(Frames.PAYLOAD_AT);
      payloadBytes = in.getInt(next + 3);
      fill(payloadBytes + Frames.OVERHEAD);
      type = in.get(next);
      in.position(next + Frames.PAYLOAD_AT);
      next += payloadBytes + Frames.OVERHEAD;
    } while (type == Frames.HEARTBEAT);
    if (type != expectedType) {
      throw new IOException("a frame of type " + type + " came in place of " + expectedType);
    }
    return payloadBytes;
  }

  /** The array under {@link #in}. */
  @SuppressWarnings("ByteBufferBackingArray") // It was allocated here, so its offset is 0.
  byte[] bytes() {
    return in.array();
  }

  /** Whether the next frame has yet to arrive in full. */
  boolean drained() {
    return filled - next < Frames.OVERHEAD || filled - next < in.getInt(next + 3) + Frames.OVERHEAD;
  }

  private void fill(int needed) throws IOException {
    if (filled - next >= needed) {
      return;
    }
    filled -= next;
    System.arraycopy(bytes(), next, bytes(), 0, filled);
    next = 0;
    while (filled < needed) {
      int read = source.read(bytes(), filled, in.capacity() - filled);
      if (read <= 0) {
        throw new EOFException(
            read < 0 ? "the broker dropped the connection" : "a frame is too large");
      }
      filled += read;
    }
  }

  /** Closes the socket without a word. */
  @Override
  public void close() throws IOException {
    socket.close();
  }
}
