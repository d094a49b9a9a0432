package io.warrenmq.bench.load;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** A producer's exchange and queues. */
record Topology(Workload load, String exchange) {
  static String key(int queue) {
    return "eu.k" + queue + ".order.created";
  }

  static Map<String, Object> headers(int queue) {
    return Map.of("region", "eu", "kind", "k" + queue);
  }

  /** The name of a queue that is consumed. */
  String queue(int index) {
    return exchange + "." + index;
  }

  /** The name of the queue that a message enters first. */
  private String entrance(int index) {
    return load.expiry > 0 ? queue(index) + ".waiting" : queue(index);
  }

  void declare(Control control) throws IOException {
    control.declareExchange(exchange, load.exchange);
    for (int index = 0; index < load.queues; index++) {
      Map<String, Object> arguments = new HashMap<>(Map.of("x-queue-type", load.queueType));
      if (load.priorities > 1) {
        arguments.put("x-max-priority", load.priorities - 1);
      }
      control.declareQueue(queue(index), arguments);
      if (load.expiry > 0) {
        arguments.put("x-message-ttl", load.expiry);
        arguments.put("x-dead-letter-exchange", "");
        arguments.put("x-dead-letter-routing-key", queue(index));
        control.declareQueue(entrance(index), arguments);
      }
      control.bind(
          entrance(index),
          exchange,
          load.exchange.equals("topic") ? "*.k" + index + ".#" : key(index),
          load.exchange.equals("headers") ? headers(index) : Map.of());
    }
  }

  void delete(Control control) throws IOException {
    for (int index = 0; index < load.queues; index++) {
      control.deleteQueue(queue(index));
      if (load.expiry > 0) {
        control.deleteQueue(entrance(index));
      }
    }
    control.deleteExchange(exchange);
  }
}
