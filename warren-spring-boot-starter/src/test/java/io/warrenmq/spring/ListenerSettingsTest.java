package io.warrenmq.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.warrenmq.client.Admin;
import io.warrenmq.client.Queue;
import io.warrenmq.spring.Contexts.Order;
import io.warrenmq.spring.Contexts.Recorder;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ApplicationContext;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.annotation.Bean;

class ListenerSettingsTest {

  static class Failing {
    @WarrenListener(
        queues = "billing",
        attempts = "${tries}",
        noRetryFor = IllegalArgumentException.class)
    void charge(String text) {
      throw new IllegalStateException(
          text.equals("invalid") ? new IllegalArgumentException() : null);
    }
  }

  @ParameterizedTest
  @org.junit.jupiter.params.provider.CsvSource({"unlucky,3", "invalid,1"})
  void aFailureIsRetriedAndThenParked(String text, int attempts) {
    Contexts.with(Failing.class)
        .withPropertyValues("tries=3", "warren.listener.back-off=10ms")
        .run(context -> {
          Contexts.send(context, "billing", text);
          assertThat(Contexts.awaitParked(context, "billing").attempts()).isEqualTo(attempts);
        });
  }

  static class Concurrent extends Recorder {
    private final CountDownLatch bobIsDone = new CountDownLatch(1);

    @Bean
    Queue temporary() {
      return Queue.temporary();
    }

    @Bean
    Executor own() {
      return task -> new Thread(task, "own").start();
    }

    @WarrenListener(
        queues = "#{temporary}",
        concurrency = "3",
        orderedBy = "payload.customer",
        executor = "own")
    void handle(Order order) throws InterruptedException {
      if (order.id() == 1) {
        bobIsDone.await(30, TimeUnit.SECONDS);
      }
      saw(order.id() + " on " + Thread.currentThread().getName());
      bobIsDone.countDown();
    }
  }

  @Test
  void keysKeepTheirOrderWhileOthersPass() {
    Contexts.with(Concurrent.class)
        .run(context -> {
          Stream.of(new Order(1, "ann"), new Order(2, "ann"), new Order(3, "bob"))
              .forEach(order -> Contexts.send(context, context.getBean(Queue.class).name(), order));
          Concurrent listener = context.getBean(Concurrent.class);
          assertThat(List.of(listener.next(), listener.next(), listener.next()))
              .containsExactly("3 on own", "1 on own", "2 on own");
        });
  }

  static class OnDemand extends Recorder {
    @WarrenListener(id = "night", queues = "jobs", autoStart = "false")
    void work(String job) {
      saw(job);
    }
  }

  @Test
  void aListenerIsStartedAndStoppedById() {
    Contexts.with(OnDemand.class)
        .run(context -> {
          WarrenListeners listeners = context.getBean(WarrenListeners.class);
          for (String job : List.of("first", "second")) {
            Contexts.send(context, "jobs", job);
            assertThat(listeners.states()).containsEntry("night", "stopped");
            listeners.start("night");
            assertThat(context.getBean(OnDemand.class).next()).isEqualTo(job);
            listeners.stop("night");
          }
          assertThatThrownBy(() -> listeners.start("day")).hasMessageContaining("[night]");
        });
  }

  static class Held extends Recorder {
    final CountDownLatch release = new CountDownLatch(1);

    @WarrenListener(id = "slow", queues = "jobs")
    void work(String job) throws InterruptedException {
      saw(job);
      release.await();
    }
  }

  @Test
  void aStartWhileAStopWaitsForItsHandlerIsNotLost() {
    Contexts.with(Held.class)
        .run(context -> {
          WarrenListeners listeners = context.getBean(WarrenListeners.class);
          Held slow = context.getBean(Held.class);
          Contexts.send(context, "jobs", "first");
          assertThat(slow.next()).isEqualTo("first");
          CompletableFuture<Void> stop = CompletableFuture.runAsync(() -> listeners.stop("slow"));
          await().until(() -> !listeners.states().containsValue("running"));

          listeners.start("slow");
          slow.release.countDown();
          stop.join();

          Contexts.send(context, "jobs", "second");
          assertThat(slow.next()).isEqualTo("second");
        });
  }

  static class Events implements SmartLifecycle, ApplicationRunner {
    final List<String> log = new CopyOnWriteArrayList<>();
    final CountDownLatch handling = new CountDownLatch(1);
    @Autowired ApplicationContext context;
    private volatile boolean running;

    @Override
    public void run(org.springframework.boot.ApplicationArguments arguments) {
      Contexts.send(context, "jobs", "job");
      log.add("runner sees " + context.getBean(WarrenListeners.class).states().values());
    }

    @Override
    public void start() {
      running = true;
    }

    @Override
    public void stop() {
      log.add("others stop");
    }

    @Override
    public boolean isRunning() {
      return running;
    }

    @Override
    public int getPhase() {
      return DEFAULT_PHASE - 1;
    }
  }

  static class Slow {
    @Autowired Events events;
    @Autowired Admin admin;

    @WarrenListener("jobs")
    void work(String job) {
      events.handling.countDown();
      await().until(() -> admin.info(Queue.existing("jobs")).orElseThrow().consumers() == 0);
      events.log.add("finished " + job);
    }
  }

  @Test
  void listenersStartWhenTheApplicationIsReadyAndStopFirstEvenIfBeansAreLazy()
      throws InterruptedException {
    Events events;
    try (var context =
        new SpringApplicationBuilder(AutoConfigurationTest.Plain.class, Events.class, Slow.class)
            .lazyInitialization(true)
            .run("--warren.uri=embedded:temp")) {
      events = context.getBean(Events.class);
      assertThat(events.handling.await(30, TimeUnit.SECONDS)).isTrue();
    }
    assertThat(events.log).containsExactly("runner sees [stopped]", "finished job", "others stop");
  }
}
