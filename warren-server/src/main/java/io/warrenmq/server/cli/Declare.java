package io.warrenmq.server.cli;

import io.warrenmq.client.Binding;
import io.warrenmq.client.Declarable;
import io.warrenmq.client.Exchange;
import io.warrenmq.client.Queue;
import io.warrenmq.client.Warren;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

@Command(
    name = "declare",
    description = "Declare a durable queue, an exchange, or both with bindings between them.",
    footer = {
      "%nExamples:",
      "  warren declare --queue mail --argument x-max-length=100000",
      "  warren declare --exchange orders --queue mail --key 'order.*'"
    })
final class Declare extends Action {
  @Mixin private BrokerOption broker = new BrokerOption();

  @Option(
      names = "--queue",
      paramLabel = "NAME",
      description = "With --key, one that exists is used as it is.")
  private @Nullable String queueName;

  @Option(names = "--quorum", description = "Make it a quorum queue.")
  private boolean quorum;

  @Option(
      names = "--argument",
      paramLabel = "NAME=VALUE",
      showDefaultValue = Visibility.NEVER,
      description = "Of the queue. May be repeated.")
  private Map<String, String> arguments = new LinkedHashMap<>();

  @Option(
      names = "--exchange",
      paramLabel = "NAME",
      description = "Without --type, one that exists is used as it is.")
  private @Nullable String exchangeName;

  @Option(
      names = "--type",
      paramLabel = "TYPE",
      description = "Of the exchange: direct, fanout, headers or, unless set, topic.")
  private @Nullable String type;

  @Option(
      names = "--key",
      paramLabel = "KEY",
      showDefaultValue = Visibility.NEVER,
      description = "Binds the queue to the exchange. May be repeated.")
  private List<String> keys = new ArrayList<>();

  @Override
  void run(Terminal terminal) {
    require(queueName != null || exchangeName != null, "give --queue, --exchange or both");
    require(
        keys.isEmpty() != (queueName != null && exchangeName != null),
        "a binding takes --queue, --exchange and --key");
    require(
        queueName != null || (!quorum && arguments.isEmpty()),
        "--quorum and --argument take --queue");
    require(exchangeName != null || type == null, "--type takes --exchange");
    Optional<Queue> queue = Optional.ofNullable(queueName).map(this::queue);
    Optional<Exchange> exchange = Optional.ofNullable(exchangeName).map(this::exchange);
    List<Declarable> topology = new ArrayList<>();
    queue.ifPresent(topology::add);
    exchange.ifPresent(topology::add);
    keys.forEach(key -> topology.add(Binding.of(queue.orElseThrow(), exchange.orElseThrow(), key)));
    try (Warren warren = broker.connect(terminal, "warren declare")) {
      warren.admin().declare(topology);
    }
  }

  private Queue queue(String name) {
    Queue queue = quorum ? Queue.quorum(name) : Queue.durable(name);
    for (Map.Entry<String, String> argument : arguments.entrySet()) {
      queue = queue.argument(argument.getKey(), typed(argument.getKey(), argument.getValue()));
    }
    return keys.isEmpty() || quorum || !arguments.isEmpty() ? queue : queue.orExisting();
  }

  private Exchange exchange(String name) {
    return type == null ? Exchange.topic(name).orExisting() : Exchange.of(name, type);
  }

  private static Object typed(String name, String value) {
    // These take names, which may look like numbers.
    if (name.startsWith("x-dead-letter")) {
      return value;
    } else if (value.matches("-?\\d{1,18}")) {
      return Long.valueOf(value);
    }
    return value.matches("true|false") ? Boolean.valueOf(value) : value;
  }

  private void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new ParameterException(spec.commandLine(), otherwise);
    }
  }
}
