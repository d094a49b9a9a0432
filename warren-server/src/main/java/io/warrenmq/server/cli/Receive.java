package io.warrenmq.server.cli;

import io.warrenmq.client.Acknowledgment;
import io.warrenmq.client.Health;
import io.warrenmq.client.Listener;
import io.warrenmq.client.Message;
import io.warrenmq.client.Queue;
import io.warrenmq.client.Warren;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

@Command(
    name = "receive",
    description = "Print each message's body on a line, and acknowledge it once it is written.")
final class Receive extends Action {
  private static final int PREFETCH = 1000;

  /** Long enough for a broker to restart. */
  private static final int RECONNECT_SECONDS = 10;

  private record Delivery(Message message, Acknowledgment acknowledgment) {}

  @Mixin private BrokerOption broker = new BrokerOption();

  @SuppressWarnings("NullAway.Init") // Required.
  @Option(names = "--queue", required = true, paramLabel = "NAME", description = "It must exist.")
  private String queue;

  @Option(
      names = "--count",
      paramLabel = "N",
      description = "Stop after this many. Without it, go on until interrupted.")
  private @Nullable Long count;

  private final BlockingQueue<Delivery> arrived = new LinkedBlockingQueue<>();

  @Override
  void run(Terminal terminal) throws IOException, InterruptedException {
    long wanted = count == null ? Long.MAX_VALUE : count;
    if (wanted < 1) {
      throw new ParameterException(spec.commandLine(), "--count must be at least 1");
    }
    try (Warren warren = broker.connect(terminal, "warren receive");
        Listener listener =
            warren
                .listener(Message.class, Queue.existing(queue))
                .prefetch((int) Math.min(wanted, PREFETCH))
                .handleManually((message, settle) -> arrived.add(new Delivery(message, settle)))) {
      List<Delivery> batch = new ArrayList<>();
      for (; wanted > 0; wanted -= batch.size()) {
        batch.clear();
        batch.add(next(listener));
        arrived.drainTo(batch, (int) Math.min(wanted - 1, PREFETCH));
        write(batch, terminal.out());
        batch.forEach(delivery -> delivery.acknowledgment.ack());
      }
    }
  }

  private Delivery next(Listener listener) throws IOException, InterruptedException {
    for (int troubledSeconds = 0; ; ) {
      Delivery delivery = arrived.poll(1, TimeUnit.SECONDS);
      if (delivery != null) {
        return delivery;
      }
      Health health = listener.health();
      troubledSeconds = health.problems().isEmpty() ? 0 : troubledSeconds + 1;
      if (troubledSeconds > RECONNECT_SECONDS) {
        throw new IOException(String.join("; ", health.problems()));
      }
    }
  }

  private static void write(List<Delivery> batch, OutputStream out) throws IOException {
    try {
      for (Delivery delivery : batch) {
        out.write(delivery.message.body());
        out.write('\n');
      }
      out.flush();
    } catch (IOException failure) {
      throw new IOException("cannot write the output: " + failure.getMessage(), failure);
    }
  }
}
