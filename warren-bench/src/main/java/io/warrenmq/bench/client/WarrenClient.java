package io.warrenmq.bench.client;

import io.warrenmq.client.Destination;
import io.warrenmq.client.MessageTemplate;
import io.warrenmq.client.Queue;
import io.warrenmq.client.Warren;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Warren's plain API with its default settings. */
final class WarrenClient implements Client {
  private final Warren warren;
  private final MessageTemplate template;
  private final Destination destination;
  private final Queue queue;
  private final Class<?> type;

  WarrenClient(String uri, String name, Payload payload) {
    warren = Warren.connect(uri);
    template = warren.template();
    destination = new Destination(name, KEY);
    queue = Queue.existing(name);
    type = payload.type();
  }

  @Override
  public void send(Object payload) {
    template.convertAndSend(destination, payload);
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // The callback deals with both outcomes.
  public void sendAsync(Object payload, Consumer<@Nullable Throwable> done) {
    template
        .convertAndSendAsync(destination, payload)
        .whenComplete((_, failure) -> done.accept(failure));
  }

  @Override
  public void sendAll(List<Object> payloads) {
    template.invoke(scoped -> {
      payloads.forEach(payload -> scoped.convertAndSend(destination, payload));
      return true;
    });
  }

  @Override
  public void listen(Consumer<Object> handler) {
    warren.listen(queue, type, handler::accept);
  }

  @Override
  public void echo() {
    warren.listener(type, queue).reply(request -> request);
  }

  @Override
  public Object request(Object payload) {
    return template.convertSendAndReceive(destination, payload, type);
  }

  @Override
  public void close() {
    warren.close();
  }
}
