package io.warrenmq.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.warrenmq.broker.protocol.Frame;
import io.warrenmq.broker.protocol.Frames;
import io.warrenmq.broker.protocol.Method;
import io.warrenmq.broker.protocol.Wire;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;

/** A client that sends whatever bytes it is given, and reads only when asked to. */
final class RawClient implements AutoCloseable {
  private final Socket socket = new Socket();
  private final DataInputStream in;
  private final URI uri;

  RawClient(URI uri) throws IOException {
    this.uri = uri;
    socket.setReceiveBufferSize(64 << 10);
    socket.connect(new InetSocketAddress(uri.getHost(), uri.getPort()));
    socket.setSoTimeout((int) StockClient.WAIT_MILLIS);
    in = new DataInputStream(socket.getInputStream());
  }

  RawClient greet() throws IOException {
    send(Frames.PROTOCOL_HEADER).expect(Method.CONNECTION_START);
    return this;
  }

  /** Logs in and opens channel 1. */
  RawClient open(int heartbeatSeconds) throws IOException {
    String[] login = uri.getUserInfo().split(":", 2);
    greet().send(Frames.logIn(login[0], login[1], heartbeatSeconds));
    expect(Method.CONNECTION_TUNE);
    expect(Method.CONNECTION_OPEN_OK);
    send(Frames.openChannel(1)).expect(Method.CHANNEL_OPEN_OK);
    return this;
  }

  RawClient send(byte[]... frames) throws IOException {
    for (byte[] frame : frames) {
      socket.getOutputStream().write(frame);
    }
    return this;
  }

  /** Returns the arguments. */
  ByteBuf expect(int method) throws IOException {
    ByteBuf payload = readFrame(Frame.METHOD);
    assertThat(Method.describe(payload.readInt()))
        .as(payload.toString(UTF_8))
        .isEqualTo(Method.describe(method));
    return payload;
  }

  ByteBuf readFrame(int type) throws IOException {
    assertThat(in.readUnsignedByte()).as("frame type").isEqualTo(type);
    in.readUnsignedShort();
    byte[] payload = in.readNBytes(in.readInt());
    assertThat(in.readUnsignedByte()).isEqualTo(Frame.END);
    return Unpooled.wrappedBuffer(payload);
  }

  /** Returns the code and the text of a close. */
  String expectClose(int method) throws IOException {
    ByteBuf arguments = expect(method);
    return arguments.readUnsignedShort() + " " + Wire.readShortString(arguments);
  }

  /** Returns what comes until the broker closes the socket. */
  byte[] readToEnd() throws IOException {
    return in.readAllBytes();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
