package io.warrenmq.spring;

import static java.util.Objects.requireNonNull;
import static org.awaitility.Awaitility.await;

import io.warrenmq.client.Admin;
import io.warrenmq.client.Destination;
import io.warrenmq.client.MessageTemplate;
import io.warrenmq.client.ParkedMessage;
import io.warrenmq.client.Queue;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;

/** Contexts on a temporary embedded broker. */
final class Contexts {
  static final Duration PATIENCE = Duration.ofSeconds(30);

  private Contexts() {}

  record Order(int id, String customer) {}

  static ApplicationContextRunner withoutUri() {
    return new ApplicationContextRunner()
        .withConfiguration(AutoConfigurations.of(WarrenAutoConfiguration.class));
  }

  static ApplicationContextRunner with(Class<?>... beans) {
    return withoutUri().withPropertyValues("warren.uri=embedded:temp").withUserConfiguration(beans);
  }

  static void send(ApplicationContext context, String destination, Object payload) {
    context.getBean(MessageTemplate.class).convertAndSend(Destination.parse(destination), payload);
  }

  static ParkedMessage awaitParked(ApplicationContext context, String queue) {
    return await()
        .atMost(PATIENCE)
        .until(
            () -> context.getBean(Admin.class).parked(Queue.existing(queue)).list(1),
            parked -> !parked.isEmpty())
        .getFirst();
  }

  /** A bean that passes on what its listeners got. */
  static class Recorder {
    private final BlockingQueue<Object> seen = new LinkedBlockingQueue<>();

    void saw(Object value) {
      seen.add(value);
    }

    Object next() throws InterruptedException {
      return requireNonNull(seen.poll(PATIENCE.toSeconds(), TimeUnit.SECONDS), "no message came");
    }
  }
}
