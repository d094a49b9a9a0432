package io.warrenmq.client.amqp;

import com.rabbitmq.client.Connection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The names that the broker has given to the queues that it names. */
final class QueueNames {
  private final Map<String, Given> given = new ConcurrentHashMap<>();

  String onBroker(String name) {
    Given entry = given.isEmpty() ? null : given.get(name);
    return entry == null ? name : entry.name;
  }

  boolean isGivenOn(String name, Connection connection) {
    Given entry = given.get(name);
    return entry != null && entry.connection.equals(connection);
  }

  void put(String name, String onBroker, Connection connection) {
    given.put(name, new Given(onBroker, connection));
  }

  void remove(String name) {
    given.remove(name);
  }

  private record Given(String name, Connection connection) {}
}
