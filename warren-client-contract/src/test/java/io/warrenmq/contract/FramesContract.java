package io.warrenmq.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.GetResponse;
import io.warrenmq.client.Message;
import io.warrenmq.client.ParkedMessage;
import io.warrenmq.client.Queue;
import io.warrenmq.client.RefusedException;
import io.warrenmq.client.spi.Incoming;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The frames that the client writes and reads itself, beside those of the native client. */
abstract class FramesContract extends Contract {
  FramesContract(BrokerUnderTest broker) {
    super(broker);
  }

  @Test
  void bodiesAroundTheSizesOfBuffersAndFramesCrossWholeInBothDirections() throws Exception {
    Random random = new Random(1);
    List<byte[]> bodies = new ArrayList<>();
    for (int edge : List.of(9, 2 << 10, 16 << 10, 128 << 10, (256 << 10) - 8)) {
      IntStream.rangeClosed(edge - 9, edge + 1).forEach(size -> bodies.add(new byte[size]));
    }
    bodies.forEach(random::nextBytes);
    Queue out = declaredQueue();
    List<Queue> back = List.of(declaredQueue(), declaredQueue());
    List<BlockingQueue<Message>> arrived = List.of(listenTo(back.get(0)), listenTo(back.get(1)));

    bodies.stream()
        .map(body -> template.sendAsync(out.destination(), Message.of(body)))
        .toList()
        .forEach(CompletableFuture::join);
    try (Connection connection = template.connectionFactory().newConnection()) {
      Channel channel = connection.createChannel();
      for (byte[] body : bodies) {
        GetResponse got = channel.basicGet(out.name(), true);
        assertThat(got.getBody()).isEqualTo(body);
        for (Queue queue : back) {
          channel.basicPublish("", queue.name(), got.getProps(), body);
        }
      }
    }

    for (BlockingQueue<Message> messages : arrived) {
      for (byte[] body : bodies) {
        assertThat(messages.take().body()).isEqualTo(body);
      }
    }
  }

  @Test
  void headersTooDeepToReadParkTheirMessageAndStopNothing() throws Exception {
    Queue queue = declaredQueue();
    BlockingQueue<Message> arrived = listenTo(queue);
    AMQP.BasicProperties deep =
        new AMQP.BasicProperties.Builder()
            .contentType("text/plain")
            .messageId("deep")
            .headers(Map.of("deep", nested(33)))
            .build();
    Queue pulled = declaredQueue();
    template.execute(channel -> {
      channel.basicPublish("", queue.name(), deep, "odd".getBytes(UTF_8));
      channel.basicPublish("", pulled.name(), deep, "odd".getBytes(UTF_8));
      return true;
    });
    template.convertAndSend(queue.destination(), "good", OPTIONS.header("deep", nested(32)));

    assertThat(arrived.take().header("deep")).isEqualTo(nested(32));
    ParkedMessage parked = awaitParked(queue, 1).getFirst();
    assertThat(parked.reason()).contains("nested too deep");
    for (Message odd : List.of(parked.message(), next(pulled))) {
      assertThat(odd.text()).isEqualTo("odd");
      assertThat(odd.messageId()).isEqualTo("deep");
      assertThat((byte[]) odd.header(Incoming.UNREAD_HEADERS)).asString().endsWith("innermost");
    }
  }

  @Test
  void headersTooDeepToReadAreNotSent() {
    Queue queue = declaredQueue();
    List<Object> endless = new ArrayList<>();
    endless.add(endless);
    for (Object value : List.of(nested(33), endless)) {
      assertThatThrownBy(() ->
              template.convertAndSend(queue.destination(), "x", OPTIONS.header("deep", value)))
          .isInstanceOf(RefusedException.class)
          .hasMessageContaining("more than 32 deep");
    }
    assertThat(depth(queue)).isZero();
  }

  private BlockingQueue<Message> listenTo(Queue queue) {
    BlockingQueue<Message> arrived = new LinkedBlockingQueue<>();
    warren.listen(queue, Message.class, arrived::add);
    return arrived;
  }

  private static Object nested(int depth) {
    return depth == 0 ? "innermost" : List.of(nested(depth - 1));
  }
}
