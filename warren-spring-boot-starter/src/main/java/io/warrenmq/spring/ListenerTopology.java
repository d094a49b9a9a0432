package io.warrenmq.spring;

import io.warrenmq.client.Binding;
import io.warrenmq.client.Exchange;
import io.warrenmq.client.Queue;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.util.Assert;

/** The queues that an annotation names, and their bindings. */
record ListenerTopology(List<Queue> queues, List<Binding> bindings) {

  static ListenerTopology of(
      WarrenListener annotation, Attributes attributes, TopologyBeans beans, boolean declare) {
    List<Queue> named =
        attributes
            .list(annotation.queues())
            .map(item -> item instanceof Queue queue && declare ? queue : beans.queue(nameOf(item)))
            .distinct()
            .toList();
    String exchange = attributes.text(annotation.exchange());
    String type = attributes.text(annotation.exchangeType());
    List<String> keys = attributes.list(annotation.keys()).map(String::valueOf).toList();
    if (exchange.isEmpty()) {
      Assert.isTrue(!named.isEmpty(), "it names neither a queue nor an exchange");
      Assert.isTrue(keys.isEmpty() && type.isEmpty(), "keys and exchangeType need an exchange");
      return new ListenerTopology(named, beans.bindingsTo(named).toList());
    }
    if (!declare) {
      Assert.isTrue(
          !named.isEmpty(), "its temporary queue cannot be made while warren.declare is false");
      return new ListenerTopology(named, List.of());
    }
    Exchange source =
        beans
            .exchange(exchange)
            .orElseGet(() ->
                type.isEmpty()
                    ? Exchange.topic(exchange).orExisting()
                    : Exchange.of(exchange, type));
    Assert.isTrue(
        type.isEmpty() || type.equals(source.type()),
        "the bean of exchange '" + exchange + "' is of type " + source.type());
    Assert.isTrue(
        !source.type().equals("headers"), "a headers exchange needs a Binding bean with arguments");
    Assert.isTrue(
        !keys.isEmpty() || source.type().equals("fanout"),
        "it needs keys to bind to '" + exchange + "'");
    List<Queue> queues = named.isEmpty() ? List.of(Queue.temporary()) : named;
    Stream<Binding> inline =
        (keys.isEmpty() ? Stream.of("") : keys.stream())
            .flatMap(key -> queues.stream().map(queue -> Binding.of(queue, source, key)));
    return new ListenerTopology(queues, Stream.concat(beans.bindingsTo(queues), inline).toList());
  }

  private static String nameOf(Object item) {
    return item instanceof Queue queue ? queue.name() : item.toString();
  }
}
