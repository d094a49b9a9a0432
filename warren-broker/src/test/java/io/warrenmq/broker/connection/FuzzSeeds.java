package io.warrenmq.broker.connection;

import static io.warrenmq.broker.protocol.Frames.contentHeader;
import static io.warrenmq.broker.protocol.Frames.declareQueue;
import static io.warrenmq.broker.protocol.Frames.frame;
import static io.warrenmq.broker.protocol.Frames.join;
import static io.warrenmq.broker.protocol.Frames.method;
import static io.warrenmq.broker.protocol.Frames.publish;

import io.warrenmq.broker.protocol.Address;
import io.warrenmq.broker.protocol.FieldTable;
import io.warrenmq.broker.protocol.Frame;
import io.warrenmq.broker.protocol.Frames;
import io.warrenmq.broker.protocol.Message;
import io.warrenmq.broker.protocol.Method;
import io.warrenmq.broker.protocol.Properties;
import io.warrenmq.broker.protocol.Property;
import io.warrenmq.broker.protocol.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Valid conversations, from which mutation starts. */
public final class FuzzSeeds {
  private static final FieldTable HEADERS =
      FieldTable.EMPTY
          .with("CC", List.of("d"))
          .with("n", 1)
          .with("t", FieldTable.EMPTY.with("f", 1.5).with("b", new byte[2]));

  static final byte[] PROPERTIES =
      Message.of(
              Address.of("", ""),
              Properties.NONE
                  .with(Property.HEADERS, HEADERS)
                  .with(Property.DELIVERY_MODE, 2)
                  .with(Property.PRIORITY, 5)
                  .with(Property.EXPIRATION, "60000")
                  .with(Property.USER_ID, "u"),
              new byte[0],
              0)
          .content();

  private FuzzSeeds() {}

  /** Writes them into a folder, as a corpus for Jazzer. */
  public static void main(String[] arguments) throws IOException {
    Path folder = Files.createDirectories(Path.of(arguments[0]));
    Files.write(folder.resolve("properties"), PROPERTIES);
    for (int i = 0; i < conversations().size(); i++) {
      Files.write(folder.resolve("conversation-" + i), conversations().get(i));
    }
  }

  static List<byte[]> conversations() {
    FieldTable deadLetters =
        FieldTable.EMPTY.with("x-dead-letter-exchange", "").with("x-dead-letter-routing-key", "d");
    byte[] classic = declare("q", deadLetters.with("x-max-length", 2).with("x-max-priority", 9));
    byte[] quorum =
        declare("q", deadLetters.with("x-queue-type", "quorum").with("x-delivery-limit", 1));
    byte[] message =
        join(publish(1, "q"), contentHeader(1, 3, PROPERTIES), frame(Frame.BODY, 1, new byte[3]));
    byte[] get =
        method(
            1, Method.BASIC_GET, out -> out.writeShort(0).writeByte(1).writeByte('q').writeByte(0));
    byte[] reject = method(1, Method.BASIC_NACK, out -> out.writeLong(1).writeByte(0));
    byte[] requeue = method(1, Method.BASIC_NACK, out -> out.writeLong(0).writeByte(3));
    byte[] bind =
        method(
            1,
            Method.QUEUE_BIND,
            out -> {
              out.writeShort(0);
              List.of("q", "amq.topic", "a.#").forEach(text -> Wire.writeShortString(out, text));
              Wire.writeTable(out.writeByte(0), HEADERS);
            });
    byte[] afterLogin = {100};
    return List.of(
        join(
            new byte[] {-1},
            Frames.logIn("u", "p", 1),
            Frames.openChannel(1),
            simple(Method.CHANNEL_CLOSE)),
        join(
            afterLogin,
            declare("d", FieldTable.EMPTY),
            classic,
            bind,
            message,
            message,
            message,
            get,
            reject,
            Frames.consume("d")),
        join(
            afterLogin,
            quorum,
            simple(Method.CONFIRM_SELECT),
            message,
            get,
            requeue,
            get,
            requeue,
            Frames.consume("q")),
        join(
            afterLogin,
            classic,
            simple(Method.TX_SELECT),
            message,
            simple(Method.TX_COMMIT),
            get,
            reject,
            simple(Method.TX_ROLLBACK),
            simple(Method.QUEUE_DELETE)),
        join(
            afterLogin,
            simple(Method.BASIC_QOS),
            Frames.consume(Message.DIRECT_REPLY_TO),
            simple(Method.EXCHANGE_DECLARE)));
  }

  private static byte[] declare(String queue, FieldTable arguments) {
    return declareQueue(queue, Wire.encode(out -> Wire.writeTable(out, arguments)));
  }

  private static byte[] simple(int method) {
    return method(1, method, out -> out.writeZero(12));
  }
}
