package io.warrenmq.bench.client;

import io.warrenmq.spring.EnableWarren;
import io.warrenmq.spring.WarrenListener;
import io.warrenmq.spring.WarrenListeners;
import io.warrenmq.spring.WarrenMessagingTemplate;
import java.util.Map;
import java.util.function.Consumer;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.MapPropertySource;

/** {@code @WarrenListener} and the spring-messaging template. */
final class StarterClient implements Client {
  private final AnnotationConfigApplicationContext context =
      new AnnotationConfigApplicationContext();
  private final WarrenMessagingTemplate template;
  private final String destination;

  @EnableWarren
  static final class Application {
    volatile Consumer<Object> handler = _ -> {};

    @WarrenListener(id = "bytes", queues = "${queue}", autoStart = "false")
    void bytes(byte[] payload) {
      handler.accept(payload);
    }

    @WarrenListener(id = "json", queues = "${queue}", autoStart = "false")
    void json(Payload.Item payload) {
      handler.accept(payload);
    }
  }

  private final boolean json;

  StarterClient(String uri, String name, Payload payload) {
    context
        .getEnvironment()
        .getPropertySources()
        .addFirst(new MapPropertySource("bench", Map.of("warren.uri", uri, "queue", name)));
    context.register(Application.class);
    context.refresh();
    template = context.getBean(WarrenMessagingTemplate.class);
    destination = name + ":" + KEY;
    json = payload.json();
  }

  @Override
  public void send(Object payload) {
    template.convertAndSend(destination, payload);
  }

  @Override
  public void listen(Consumer<Object> handler) {
    context.getBean(Application.class).handler = handler;
    context.getBean(WarrenListeners.class).start(json ? "json" : "bytes");
  }

  @Override
  public void close() {
    context.close();
  }
}
