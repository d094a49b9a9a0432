package io.warrenmq.broker;

import static io.warrenmq.broker.protocol.Frames.contentHeader;
import static io.warrenmq.broker.protocol.Frames.declareQueue;
import static io.warrenmq.broker.protocol.Frames.frame;
import static io.warrenmq.broker.protocol.Frames.join;
import static io.warrenmq.broker.protocol.Frames.method;
import static io.warrenmq.broker.protocol.Frames.nestedTables;
import static io.warrenmq.broker.protocol.Frames.openChannel;
import static io.warrenmq.broker.protocol.Frames.publish;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.warrenmq.broker.capacity.Limits;
import io.warrenmq.broker.protocol.Frame;
import io.warrenmq.broker.protocol.Frames;
import io.warrenmq.broker.protocol.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** All against one broker on a 128 MB heap, beside a client that must notice none of it. */
class BadInputTest {
  private static final int LARGEST = Limits.DEFAULT_MAX_MESSAGE_BYTES;

  private static SmallHeapBroker broker;
  private static StockClient bystander;

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    broker = new SmallHeapBroker(folder);
    bystander = new StockClient(broker.uri).declare("bystander");
  }

  @AfterEach
  void othersAreUntouched() throws Exception {
    bystander.fill("bystander", 1, 100, true);
    assertThat(bystander.channel.basicGet("bystander", true)).isNotNull();
    assertThat(broker.log()).doesNotContain("] ERROR");
  }

  @AfterAll
  static void stop() {
    bystander.close();
    broker.close();
  }

  static Stream<Arguments> malformed() {
    return Stream.of(
        arguments("a frame of 2 GB", new byte[] {1, 0, 1, 127, -1, -1, -1}, "501"),
        arguments("a frame of 4 GB", new byte[] {1, 0, 1, -1, -1, -1, -1}, "501"),
        arguments("a wrong end marker", new byte[] {8, 0, 0, 0, 0, 0, 0, 1}, "501"),
        arguments("an unknown frame type", frame(9, 1, new byte[0]), "501"),
        arguments("an empty method", frame(Frame.METHOD, 1, new byte[0]), "501"),
        arguments("a table of 2 GB", declareQueue("q", new byte[] {127, -1, -1, -1}), "501"),
        arguments(
            "a string of 2 GB",
            declareQueue("q", new byte[] {0, 0, 0, 6, 0, 'S', 127, -1, -1, -1}),
            "501"),
        arguments(
            "an unknown field type", declareQueue("q", new byte[] {0, 0, 0, 2, 0, '?'}), "501"),
        arguments("tables 20,000 deep", declareQueue("q", nestedTables(20_000)), "501"),
        arguments(
            "headers 20,000 deep",
            join(
                publish(1, "q"),
                contentHeader(1, 0, join(new byte[] {0x20, 0}, nestedTables(20_000)))),
            "501"),
        arguments(
            "properties cut short",
            join(publish(1, "q"), contentHeader(1, 0, (byte) 0x80, (byte) 0)),
            "501"),
        arguments(
            "a body longer than announced",
            join(publish(1, "q"), contentHeader(1, 1), frame(Frame.BODY, 1, new byte[2])),
            "501"),
        arguments("a body with no publish", frame(Frame.BODY, 1, new byte[1]), "505"),
        arguments("a method inside a message", join(publish(1, "q"), publish(1, "q")), "505"),
        arguments("a channel that is not open", publish(2, "q"), "504"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("malformed")
  void closesTheConnectionWithTheProtocolsError(String what, byte[] bytes, String code)
      throws Exception {
    try (RawClient client = new RawClient(broker.uri).open(0)) {
      assertThat(client.send(bytes).expectClose(Method.CONNECTION_CLOSE)).startsWith(code);
    }
  }

  @Test
  void answersAnotherProtocolWithItsOwnHeader() throws Exception {
    try (RawClient client = new RawClient(broker.uri)) {
      assertThat(client.send("GET / HTTP/1.1\r\n\r\n".getBytes(UTF_8)).readToEnd())
          .isEqualTo(Frames.PROTOCOL_HEADER);
    }
  }

  @Test
  void takesOnlySmallFramesBeforeLogin() throws Exception {
    try (RawClient client = new RawClient(broker.uri).greet()) {
      client.send(new byte[] {1, 0, 0, 0, 0, 0x40, 0});

      assertThat(client.expectClose(Method.CONNECTION_CLOSE))
          .startsWith("501")
          .contains("16384 bytes");
    }
  }

  @Test
  void refusesAnOversizedMessageAtItsHeader() throws Exception {
    try (RawClient client = new RawClient(broker.uri).open(0)) {
      client.send(publish(1, "q"), contentHeader(1, LARGEST + 1));

      assertThat(client.expectClose(Method.CHANNEL_CLOSE))
          .isEqualTo(
              "406 PRECONDITION_FAILED - message size 16777217 is larger than configured max size 16777216");
    }
  }

  @Test
  void refusesToHoldALargestMessageForEveryChannel() throws Exception {
    try (RawClient client = new RawClient(broker.uri).open(0)) {
      for (int channel = 2; channel < 100; channel++) {
        client.send(openChannel(channel)).expect(Method.CHANNEL_OPEN_OK);
      }
      for (int channel = 2; channel < 100; channel++) {
        client.send(publish(channel, "q"), contentHeader(channel, LARGEST));
      }

      assertThat(client.expectClose(Method.CONNECTION_CLOSE))
          .startsWith("506")
          .contains("half-sent");
    }
  }

  @Test
  void refusesATransactionThatOutgrowsItsLimit() throws Exception {
    try (RawClient client = new RawClient(broker.uri).open(0)) {
      client.send(method(1, Method.TX_SELECT, _ -> {})).expect(Method.TX_SELECT_OK);
      byte[] message =
          join(
              publish(1, "bystander"),
              contentHeader(1, 100_000),
              frame(Frame.BODY, 1, new byte[100_000]));
      for (int sent = 0; sent < 1500; sent++) {
        client.send(message);
      }

      assertThat(client.expectClose(Method.CHANNEL_CLOSE))
          .startsWith("406")
          .contains("uncommitted transactions");
    }
  }

  @Test
  void carriesLargestMessagesFromManyConnectionsAtOnce() throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    try (StockClient consumer = new StockClient(broker.uri).declare("large")) {
      List<Future<?>> senders = new ArrayList<>();
      for (int i = 0; i < 10; i++) {
        senders.add(
            threads.submit(() -> {
              try (StockClient sender = new StockClient(broker.uri)) {
                sender.fill("large", 1, LARGEST, true);
              }
              return null;
            }));
      }
      for (Future<?> sender : senders) {
        sender.get();
      }

      for (int i = 0; i < 10; i++) {
        assertThat(consumer.channel.basicGet("large", true).getBody().length).isEqualTo(LARGEST);
      }
    } finally {
      threads.shutdownNow();
    }
  }

  @Test
  void keepsAClientsLineBreaksOutOfTheLog() throws Exception {
    try (RawClient client = new RawClient(broker.uri).open(0)) {
      client.send(Frames.consume("x\nforged line")).expectClose(Method.CHANNEL_CLOSE);
    }

    assertThat(broker.log())
        .contains("x?forged line")
        .doesNotContain(broker.uri.getUserInfo().split(":", 2)[1]);
  }
}
