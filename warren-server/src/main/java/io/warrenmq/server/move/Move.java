package io.warrenmq.server.move;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.ShutdownSignalException;
import io.netty.util.concurrent.ImmediateEventExecutor;
import io.warrenmq.client.Warren;
import io.warrenmq.server.remote.Remote;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/**
 * Copies definitions from one broker to another, and then moves the messages. A message leaves the
 * source only once the target has confirmed it, so a run can be killed and started again.
 */
public final class Move {
  private static final long PROGRESS_NANOS = 1_000_000_000;
  private static final int CLOSE_MILLIS = 5000;

  private final Remote from;
  private final Remote to;
  private final Consumer<String> report;
  private final Plan plan;
  private long reportedNanos = System.nanoTime();

  /**
   * Looks at both brokers, and changes nothing.
   *
   * @param quorum whether queues become quorum queues where they can
   */
  public Move(Remote from, Remote to, boolean quorum, Consumer<String> report)
      throws IOException, InterruptedException {
    this.from = from;
    this.to = to;
    this.report = report;
    this.plan = new Plan(from, to, quorum);
    plan.remarks.forEach(report);
  }

  /** Tells what {@link #run} would do. */
  public void describe() throws IOException {
    report.accept("Would copy definitions: " + plan.summary());
    long total = 0;
    for (Plan.Host host : plan.hosts) {
      for (Map.Entry<Plan.Queue, Integer> depth : depths(host).entrySet()) {
        report.accept(
            "Would move "
                + depth.getValue()
                + " from "
                + label(host, depth.getKey())
                + caveat(depth.getKey()));
        total += depth.getValue();
      }
    }
    report.accept("Would move " + total + " messages in all.");
  }

  public void run() throws IOException, InterruptedException {
    // Refuses before anything changes.
    for (Plan.Host host : plan.hosts) {
      depths(host);
    }
    plan.copyDefinitions(to.api());
    report.accept("Copied definitions: " + plan.summary());
    long total = 0;
    for (Plan.Host host : plan.hosts) {
      // Meanwhile, delayed and expired messages may reach queues that were done.
      for (var depths = depths(host); !depths.isEmpty(); depths = depths(host)) {
        total += move(host, depths);
      }
    }
    report.accept(
        "Moved "
            + total
            + " messages in all. The target has confirmed each; its listings may lag.");
  }

  /** Of the queues that hold messages. */
  private Map<Plan.Queue, Integer> depths(Plan.Host host) throws IOException {
    Map<Plan.Queue, Integer> depths = new LinkedHashMap<>();
    if (host.queues().isEmpty()) {
      return depths;
    }
    Connection source = connect(from, host.from());
    try {
      Channel channel = source.createChannel();
      for (Plan.Queue queue : host.queues()) {
        AMQP.Queue.DeclareOk state = channel.queueDeclarePassive(queue.name());
        if (state.getConsumerCount() > 0) {
          throw new IOException(label(host, queue) + " has consumers; stop them first");
        }
        if (state.getMessageCount() > 0) {
          depths.put(queue, state.getMessageCount());
        }
      }
      return depths;
    } catch (IOException failure) {
      throw new IOException(reasonOf(failure), failure);
    } finally {
      source.abort(CLOSE_MILLIS);
    }
  }

  private long move(Plan.Host host, Map<Plan.Queue, Integer> depths)
      throws IOException, InterruptedException {
    Connection source = connect(from, host.from());
    try {
      Connection target = connect(to, host.to());
      try {
        requireDifferent(source, target);
        target.addBlockedListener(
            reason -> report.accept("The target blocks publishers: " + reason), () -> {});
        long total = 0;
        for (Map.Entry<Plan.Queue, Integer> depth : depths.entrySet()) {
          Plan.Queue queue = depth.getKey();
          long moved =
              move(new Transfer(source, target, queue), label(host, queue), depth.getValue());
          report.accept("Moved " + moved + " from " + label(host, queue) + caveat(queue));
          total += moved;
        }
        return total;
      } finally {
        target.abort(CLOSE_MILLIS);
      }
    } finally {
      source.abort(CLOSE_MILLIS);
    }
  }

  private long move(Transfer transfer, String queue, int depth)
      throws IOException, InterruptedException {
    try {
      return transfer.run(sofar -> {
        if (System.nanoTime() - reportedNanos > PROGRESS_NANOS) {
          reportedNanos = System.nanoTime();
          report.accept("  " + sofar + " of " + depth + " from " + queue);
        }
      });

    } catch (IOException | TimeoutException | ShutdownSignalException failure) {
      throw new IOException(
          "stopped at "
              + queue
              + ": "
              + reasonOf(failure)
              + ". Nothing is lost; run it again to go on",
          failure);
    }
  }

  /** Two addresses may lead to one place, where the messages would go round for ever. */
  private static void requireDifferent(Connection source, Connection target) throws IOException {
    String marker = source.createChannel().queueDeclare().getQueue();
    try {
      target.createChannel().queueDeclarePassive(marker);
    } catch (IOException expected) {
      if (reasonOf(expected).startsWith("NOT_FOUND")) {
        return;
      }
    }
    throw new IOException("--from and --to are the same virtual host of the same broker");
  }

  private static Connection connect(Remote broker, String virtualHost) throws IOException {
    // The client reads the URI, verifies TLS and explains a refusal.
    try (Warren warren = Warren.connect(broker.uriOf(virtualHost))) {
      ConnectionFactory factory = warren.unwrap(ConnectionFactory.class);
      factory.setAutomaticRecoveryEnabled(false);
      // A target that blocks publishers holds up the source's reader too.
      factory.setChannelRpcTimeout(0);
      return factory.newConnection(ImmediateEventExecutor.INSTANCE, "warren move");
    } catch (TimeoutException silent) {
      throw new IOException(broker + " does not answer", silent);
    }
  }

  private static String label(Plan.Host host, Plan.Queue queue) {
    return "queue '" + queue.name() + "' in vhost '" + host.from() + "'";
  }

  /** AMQP does not tell how long a message has waited. */
  private static String caveat(Plan.Queue queue) {
    return queue.name().matches("warren\\.delay\\.\\d+ms")
        ? "; this step of their delay starts afresh"
        : "";
  }

  static String reasonOf(Throwable failure) {
    if (failure instanceof ShutdownSignalException closed
        && closed.getReason() instanceof AMQP.Channel.Close close) {
      return close.getReplyText();
    }
    return failure.getCause() != null
        ? reasonOf(failure.getCause())
        : String.valueOf(failure.getMessage());
  }
}
