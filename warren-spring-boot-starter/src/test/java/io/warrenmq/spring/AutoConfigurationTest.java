package io.warrenmq.spring;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.micrometer.observation.ObservationRegistry;
import io.warrenmq.broker.Broker;
import io.warrenmq.broker.Management;
import io.warrenmq.client.Admin;
import io.warrenmq.client.Binding;
import io.warrenmq.client.Confirm;
import io.warrenmq.client.ConfirmCallback;
import io.warrenmq.client.CorrelationData;
import io.warrenmq.client.Destination;
import io.warrenmq.client.Exchange;
import io.warrenmq.client.Message;
import io.warrenmq.client.MessageConverter;
import io.warrenmq.client.MessageTemplate;
import io.warrenmq.client.Queue;
import io.warrenmq.client.ReturnCallback;
import io.warrenmq.client.ReturnedMessage;
import io.warrenmq.client.UnroutableException;
import io.warrenmq.client.Warren;
import io.warrenmq.peers.LoopbackProxy;
import io.warrenmq.spring.Contexts.Order;
import io.warrenmq.spring.Contexts.Recorder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.health.contributor.Status;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.MapPropertySource;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

class AutoConfigurationTest {

  static class Topology {
    @Bean
    Exchange orders() {
      return Exchange.topic("orders");
    }

    @Bean
    Queue mail() {
      return Queue.durable("mail");
    }

    @Bean
    List<Binding> bindings(Exchange orders, Queue mail) {
      return List.of(
          Binding.of(mail, orders, "order.*"),
          Binding.of(Queue.durable("audit"), orders, "order.#"));
    }
  }

  @Test
  @ExtendWith(OutputCaptureExtension.class)
  void withNoUriTheEmbeddedBrokerIsDurableAndSaysWhere(CapturedOutput output) throws IOException {
    Path data = Path.of("warren-data").toAbsolutePath();
    try {
      Contexts.withoutUri()
          .withUserConfiguration(Topology.class)
          .run(context -> Contexts.send(context, "mail", "kept"));
      assertThat(output).containsOnlyOnce("keeps its data in " + data);
      Contexts.withoutUri()
          .run(context ->
              assertThat(
                      context
                          .getBean(WarrenMessagingTemplate.class)
                          .receiveAndConvert("mail", String.class))
                  .isEqualTo("kept"));
    } finally {
      org.springframework.util.FileSystemUtils.deleteRecursively(data);
    }
  }

  @Test
  void withNeitherUriNorEmbeddedBrokerTheStartSaysWhatToSet() {
    Contexts.withoutUri()
        .withClassLoader(new FilteredClassLoader("io.warrenmq.embedded"))
        .run(context ->
            assertThat(context)
                .getFailure()
                .hasMessageContainingAll("warren.uri", "warren-embedded"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"warren.uri=", "warren.url=amqp://127.0.0.1:1"})
  void aLostOrMisspeltUriNeverSelectsTheEmbeddedBroker(String property) {
    Contexts.withoutUri()
        .withPropertyValues(property)
        .run(context ->
            assertThat(context)
                .getFailure()
                .rootCause()
                .hasMessageContaining(property.substring(0, 10)));
  }

  @Test
  void aSenderDeclaresItsTopologyAndAgainAfterAReconnect() {
    Contexts.with(Topology.class)
        .run(context -> {
          Management broker = context.getBean(Warren.class).unwrap(Broker.class).management();
          assertThat(broker.virtualHost("/").queues())
              .extracting(queue -> queue.name())
              .containsExactly("audit", "mail");
          context.getBean(MessageTemplate.class).execute(channel -> channel.queueDelete("audit"));
          broker.dropConnections();
          await().until(() -> broker.virtualHost("/").queue("audit").isPresent());
          Contexts.send(context, "orders:order.created", "again");
          assertThat(broker.virtualHost("/").messages().browse("audit", 1)).hasSize(1);
        });
  }

  static class EarlySender {
    EarlySender(MessageTemplate template) {
      template.convertAndSend(Destination.parse("orders:order.created"), "early");
    }
  }

  @Test
  void aBeanCanSendWhileTheContextStarts() {
    Contexts.with(EarlySender.class, Topology.class)
        .run(context ->
            assertThat(
                    context
                        .getBean(WarrenMessagingTemplate.class)
                        .receiveAndConvert("mail", String.class))
                .isEqualTo("early"));
  }

  static class EarlySenderWithAQueue extends EarlySender {
    EarlySenderWithAQueue(MessageTemplate template) {
      super(template);
    }

    @Bean
    Queue late() {
      return Queue.durable("late");
    }
  }

  @Test
  void topologyThatAnEarlySenderHoldsUpIsDeclaredToo() {
    Contexts.with(EarlySenderWithAQueue.class, Topology.class)
        .run(context ->
            assertThat(context.getBean(Admin.class).info(Queue.existing("late"))).isPresent());
  }

  static class Mailer extends Recorder {
    @WarrenListener("mail")
    void mail(Order order) {
      saw(order);
    }
  }

  @Test
  void declaringCanBeTurnedOff() {
    Contexts.with(Topology.class)
        .withPropertyValues("warren.declare=false")
        .run(context ->
            assertThat(context.getBean(Admin.class).info(Queue.existing("mail"))).isEmpty());
    Contexts.with(Topology.class, Mailer.class)
        .withPropertyValues("warren.declare=false")
        .run(context ->
            assertThat(context)
                .getFailure()
                .hasStackTraceContaining("Cannot start @WarrenListener")
                .hasStackTraceContaining("'mail'"));
  }

  @Test
  void everyBeanCanBeReplaced() {
    Warren own = Warren.connect("embedded:temp");
    MessageTemplate template = own.template().toBuilder().build();
    MessageConverter converter = MessageConverter.json();
    WarrenMessagingTemplate messaging = new WarrenMessagingTemplate(template, converter);
    Contexts.withoutUri()
        .withBean("own", Warren.class, () -> own)
        .withBean("template", MessageTemplate.class, () -> template)
        .withBean("converter", MessageConverter.class, () -> converter)
        .withBean("admin", Admin.class, own::admin)
        .withBean("messaging", WarrenMessagingTemplate.class, () -> messaging)
        .run(context ->
            Stream.of(
                    Warren.class,
                    MessageTemplate.class,
                    MessageConverter.class,
                    Admin.class,
                    WarrenMessagingTemplate.class)
                .forEach(type ->
                    assertThat(context.getBeanNamesForType(type))
                        .singleElement()
                        .asString()
                        .doesNotStartWith("warren")));
  }

  static class Callbacks extends Recorder implements ConfirmCallback, ReturnCallback {
    // A callback that depends on the template is no cycle.
    Callbacks(MessageTemplate template) {
      requireNonNull(template);
    }

    @Override
    public void confirm(CorrelationData correlation, Confirm confirm) {
      saw(confirm.ack());
    }

    @Override
    public void returned(ReturnedMessage returned) {
      saw(returned.message().text());
    }
  }

  @Test
  void mandatoryIsAnExpressionAndCallbackBeansHearTheOutcome() {
    Contexts.with(Topology.class, Callbacks.class)
        .withPropertyValues(
            "warren.template.mandatory=type != 'event'",
            "warren.template.default-destination=orders:unheard")
        .run(context -> {
          MessageTemplate template = context.getBean(MessageTemplate.class);
          Callbacks callbacks = context.getBean(Callbacks.class);
          template.send(Message.builder(new byte[0]).type("event").build());
          assertThat(callbacks.next()).isEqualTo(true);
          assertThatThrownBy(() -> template.convertAndSend("command"))
              .isInstanceOf(UnroutableException.class);
          assertThat(callbacks.next()).isEqualTo("command");
          assertThat(callbacks.next()).isEqualTo(false);
        });
  }

  @Test
  void theApplicationsMapperIsUsedOfEitherJackson() {
    var three =
        JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.UPPER_CAMEL_CASE)
            .build();
    var two =
        new com.fasterxml.jackson.databind.ObjectMapper()
            .setPropertyNamingStrategy(
                com.fasterxml.jackson.databind.PropertyNamingStrategies.UPPER_CAMEL_CASE);
    for (var runner :
        List.of(
            Contexts.with().withBean(JsonMapper.class, () -> three),
            Contexts.with()
                .withBean(com.fasterxml.jackson.databind.ObjectMapper.class, () -> two))) {
      runner
          .withUserConfiguration(Topology.class, Mailer.class)
          .run(context -> {
            Contexts.send(context, "orders:order.created", new Order(1, "ann"));
            assertThat(
                    context
                        .getBean(WarrenMessagingTemplate.class)
                        .receiveAndConvert("audit", String.class))
                .contains("\"Customer\":\"ann\"");
            assertThat(context.getBean(Mailer.class).next()).isEqualTo(new Order(1, "ann"));
          });
    }
  }

  @Test
  void theApplicationsObservationRegistryIsUsed() {
    Set<String> observed = ConcurrentHashMap.newKeySet();
    ObservationRegistry registry = ObservationRegistry.create();
    registry
        .observationConfig()
        .observationHandler(context -> {
          observed.add(context.getName());
          return true;
        });
    Contexts.with(Mailer.class)
        .withBean(ObservationRegistry.class, () -> registry)
        .run(context -> {
          Contexts.send(context, "mail", new Order(1, "ann"));
          context.getBean(Mailer.class).next();
          assertThat(observed).contains("warren.send", "warren.handle");
        });
  }

  @Test
  void healthCoversConnectionsAndListeners() {
    try (Broker broker = Broker.builder().start();
        LoopbackProxy proxy = LoopbackProxy.to(broker.port())) {
      Contexts.with()
          .withBean("mailer", Mailer.class)
          .withPropertyValues("warren.uri=" + proxy.uri(broker.uri()))
          .run(context -> {
            HealthIndicator indicator = context.getBean(HealthIndicator.class);
            assertThat(indicator.health().getStatus()).isEqualTo(Status.UP);
            assertThat(indicator.health().getDetails())
                .containsEntry("listeners", Map.of("mailer.mail", "running"));
            proxy.refuse();
            proxy.cut();
            await()
                .untilAsserted(() ->
                    assertThat(indicator.health().getDetails())
                        .containsEntry("listeners", Map.of("mailer.mail", "down")));
            assertThat(indicator.health().getStatus()).isEqualTo(Status.DOWN);
            assertThat(indicator.health() + " " + context.getBean(WarrenProperties.class))
                .doesNotContain(broker.uri().getUserInfo());
            proxy.resume();
            await().until(() -> indicator.health().getStatus().equals(Status.UP));
          });
    }
  }

  @Test
  void propertiesHaveMetadataForIdes() throws IOException {
    Path metadata = Path.of("target/classes/META-INF/spring-configuration-metadata.json");
    assertThat(Files.readString(metadata))
        .contains("warren.uri", "warren.listener.back-off", "Wait before the second attempt.");
  }

  @EnableWarren
  static class Plain {}

  @Test
  void oneAnnotationServesAPlainContext() throws InterruptedException {
    try (var context = new AnnotationConfigApplicationContext()) {
      context
          .getEnvironment()
          .getPropertySources()
          .addFirst(new MapPropertySource("test", Map.of("warren.uri", "embedded:temp")));
      context.register(Plain.class, Topology.class, Mailer.class);
      context.refresh();
      Contexts.send(context, "orders:order.created", new Order(1, "ann"));
      assertThat(context.getBean(Mailer.class).next()).isEqualTo(new Order(1, "ann"));
    }
  }
}
