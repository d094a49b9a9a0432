package io.warrenmq.examples;

import io.warrenmq.client.Binding;
import io.warrenmq.client.Exchange;
import io.warrenmq.client.MessageTemplate;
import io.warrenmq.client.Queue;
import io.warrenmq.client.Warren;
import java.util.concurrent.CountDownLatch;

/** The README's program. Its argument is the broker's URI. */
public final class QuickStart {
  record Order(int id) {}

  record Quote(int orderId, int cents) {}

  static final class Mailer {
    private final CountDownLatch done = new CountDownLatch(1);

    void send(Order order) {
      System.out.println("Mailing " + order);
      done.countDown();
    }

    void awaitFirst() throws InterruptedException {
      done.await();
    }
  }

  private QuickStart() {}

  public static void main(String[] args) throws InterruptedException {
    String uri = args.length > 0 ? args[0] : "embedded:./data";
    Mailer mailer = new Mailer();

    try (Warren warren = Warren.connect(uri)) { // or amqp://, amqps://, rocketmq://
      Exchange orders = Exchange.topic("orders");
      Queue mail = Queue.durable("mail");
      warren.admin().declare(orders, mail, Binding.of(mail, orders, "order.*"));

      warren.listen(mail, Order.class, order -> mailer.send(order));

      Queue quotes = Queue.durable("quotes");
      warren.listener(Order.class, quotes).reply(order -> new Quote(order.id(), 1999));

      MessageTemplate template = warren.template();
      template.convertAndSend(orders.key("order.created"), new Order(42)); // returns once confirmed
      Quote quote =
          template.convertSendAndReceive(quotes.destination(), new Order(42), Quote.class);
      System.out.println("Got " + quote);
      mailer.awaitFirst(); // listeners run until the client closes
    }
  }
}
