package io.warrenmq.examples;

import io.warrenmq.client.Binding;
import io.warrenmq.client.Exchange;
import io.warrenmq.client.Handler;
import io.warrenmq.client.Listener;
import io.warrenmq.client.MessageTemplate;
import io.warrenmq.client.ParkedMessages;
import io.warrenmq.client.Queue;
import io.warrenmq.client.RetryPolicy;
import io.warrenmq.client.SendOptions;
import io.warrenmq.client.SendResult;
import io.warrenmq.client.Warren;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The samples in the client's manual. */
final class ClientSamples {
  record Order(int id, String customer) {}

  record Quote(int cents) {}

  private final Exchange orders = Exchange.topic("shop");
  private final Queue billing = Queue.quorum("billing");
  private final Queue quotes = Queue.durable("prices");

  static Warren connect(String uri) {
    Warren warren = Warren.builder(uri).name("shop").timeout(Duration.ofSeconds(30)).connect();
    return warren;
  }

  void declare(Warren warren) {
    Queue expired = Queue.durable("expired");
    Queue audit =
        Queue.durable("audit").messageTtl(Duration.ofDays(7)).deadLetterTo(expired.destination());
    warren.admin().declare(expired, Binding.of(audit, orders, "order.#"));
  }

  CompletableFuture<SendResult> send(MessageTemplate template, Order order) {
    template.convertAndSend(orders.key("order.created"), order);

    SendOptions later =
        SendOptions.defaults().header("tenant", "north").delay(Duration.ofSeconds(1));
    CompletableFuture<SendResult> confirmed =
        template.convertAndSendAsync(orders.key("order.reminded"), order, later);
    return confirmed;
  }

  Quote request(Warren warren, Order order) {
    warren.listener(Order.class, quotes).reply(request -> new Quote(1999));
    Quote quote = warren.template().convertSendAndReceive(quotes.destination(), order, Quote.class);
    return quote;
  }

  int sendAll(MessageTemplate template, List<Order> batch) {
    int sent =
        template.invoke(scoped -> {
          batch.forEach(order -> scoped.convertAndSend(orders.key("order.created"), order));
          return batch.size();
        });
    return sent;
  }

  Listener listen(Warren warren, Handler<Order> charge) {
    Listener listener =
        warren
            .listener(Order.class, billing)
            .declare(Binding.of(billing, orders, "order.*"))
            .concurrency(8)
            .orderedBy(Order::customer)
            .retry(RetryPolicy.attempts(2))
            .handle(charge);
    return listener;
  }

  long replay(Warren warren) {
    ParkedMessages parked = warren.admin().parked(billing);
    parked.list(10).forEach(message -> System.out.println(message.reason()));
    long replayed = parked.replay(message -> message.reason().contains("bank is closed"));
    return replayed;
  }
}
