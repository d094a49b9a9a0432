package io.warrenmq.examples.orders;

import io.warrenmq.client.Binding;
import io.warrenmq.client.Exchange;
import io.warrenmq.client.Queue;
import java.util.List;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

/** Places one order, and then serves until it is stopped. */
@SpringBootApplication
public class OrderApplication {

  public static void main(String[] arguments) {
    Orders orders = SpringApplication.run(OrderApplication.class, arguments).getBean(Orders.class);
    System.out.println(orders.place(new Order(1, "tea", 2, "good")));
  }

  @Bean
  Exchange events() {
    return Exchange.direct("orders");
  }

  @Bean
  List<Binding> routes(Exchange events) {
    return List.of(
        Binding.of(Queue.durable("billing"), events, "placed"),
        Binding.of(Queue.durable("receipts"), events, "paid"));
  }
}
