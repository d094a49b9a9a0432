package io.warrenmq.conformance.differential;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.AMQP.Queue.DeclareOk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;

/**
 * Makes the sequence of a seed: some topology, random steps, then a look into every queue.
 *
 * <p>RabbitMQ's queues run side by side, so the order in which two of them dead-letter into a third
 * is chance. A sequence therefore either gives each queue a dead-letter queue of its own, or lets
 * only q0 dead-letter, anywhere, and only what is rejected. It also steers clear of what {@code
 * docs/compatibility.md} lists as different.
 */
final class Sequences {
  static final List<String> EXCHANGES = List.of("x0", "x1");
  static final List<String> ALL_QUEUES = List.of("q0", "q1", "q0.dead", "q1.dead");
  private static final List<String> QUEUES = ALL_QUEUES.subList(0, 2);
  private static final int RANDOM_STEPS = 36;
  private static final int OPENING_PUBLISHES = 4;

  private final SplittableRandom random;
  private final List<Step> steps = new ArrayList<>();
  private final Map<String, Step> declarations = new HashMap<>();
  private final List<Step> unbindings = new ArrayList<>();
  private final List<String> queues = new ArrayList<>(QUEUES);
  private final List<Integer> receivers = new ArrayList<>(List.of(0));
  private final boolean ownDeadLetterQueues;
  private final boolean quorum;
  private boolean priorities;

  private Sequences(long seed) {
    random = new SplittableRandom(seed);
    ownDeadLetterQueues = chance(50);
    quorum = chance(8) && ownDeadLetterQueues;
  }

  static List<Step> of(long seed) {
    return new Sequences(seed).generate();
  }

  private List<Step> generate() {
    EXCHANGES.forEach(this::declareExchange);
    QUEUES.forEach(this::declareQueue);
    for (int i = 0; i < 3; i++) {
      bind();
    }
    for (int i = 0; i < RANDOM_STEPS; i++) {
      int roll = random.nextInt(100);
      if (roll < 32 || i < OPENING_PUBLISHES) {
        publish();
      } else if (roll < 48) {
        receivers.add(client());
        get(lastReceiver(), pick(queues), chance(15));
      } else if (roll < 68) {
        settle();
      } else if (roll < 77) {
        consume();
      } else if (roll < 89) {
        changeChannel();
      } else {
        changeTopology();
      }
    }
    for (String queue : queues) {
      get(0, queue, true);
      get(0, queue, true);
    }
    return steps;
  }

  private void declareExchange(String name) {
    String type = pick("direct", "fanout", "fanout", "topic", "topic", "headers");
    boolean durable = chance(50);
    boolean autoDelete = chance(15);
    boolean internal = chance(3);
    Map<String, Object> arguments = new TreeMap<>();
    sometimes(25, arguments, "alternate-exchange", pick(EXCHANGES));
    add(
        0,
        "exchange.declare %s %s durable=%b auto-delete=%b internal=%b %s"
            .formatted(name, type, durable, autoDelete, internal, arguments),
        it -> {
          it.channel().exchangeDeclare(name, type, durable, autoDelete, internal, arguments);
          return "ok";
        });
    declarations.putIfAbsent(name, last());
  }

  private void declareQueue(String name) {
    Map<String, Object> arguments = new TreeMap<>();
    boolean isQuorum = quorum && name.equals("q0");
    if (isQuorum) {
      arguments.put("x-queue-type", "quorum");
    }
    sometimes(isQuorum ? 2 : 20, arguments, "x-max-priority", pick(1, 5));
    sometimes(10, arguments, "x-single-active-consumer", true);
    if (ownDeadLetterQueues || !name.equals("q0")) {
      sometimes(isQuorum ? 60 : 1, arguments, "x-delivery-limit", pick(0, 1, 2));
      sometimes(30, arguments, "x-max-length", pick(0, 1, 2, 3));
      sometimes(10, arguments, "x-max-length-bytes", pick(5, 12));
      sometimes(
          30,
          arguments,
          "x-overflow",
          pick(isQuorum ? "drop-head" : "reject-publish", "reject-publish-dlx"));
      sometimes(8, arguments, "x-message-ttl", pick(isQuorum ? 900_000 : 0, 600_000));
    }
    if (ownDeadLetterQueues && chance(60)) {
      String dead = name + ".dead";
      if (!queues.contains(dead)) {
        queues.add(dead);
        declareQueue(dead, true, false, false, Map.of());
      }
      arguments.put("x-dead-letter-exchange", "");
      arguments.put("x-dead-letter-routing-key", dead);
    } else if (!ownDeadLetterQueues && name.equals("q0")) {
      arguments.put("x-dead-letter-exchange", pick("", "x0", "x1"));
      sometimes(40, arguments, "x-dead-letter-routing-key", pick("q0", "q1", "a.b"));
    }
    priorities |= arguments.containsKey("x-max-priority");
    int rare = isQuorum ? 2 : 8;
    declareQueue(name, chance(isQuorum ? 98 : 50), chance(rare), chance(rare), arguments);
  }

  private void declareQueue(
      String name,
      boolean durable,
      boolean exclusive,
      boolean autoDelete,
      Map<String, Object> arguments) {
    add(
        0,
        "queue.declare %s durable=%b exclusive=%b auto-delete=%b %s"
            .formatted(name, durable, exclusive, autoDelete, arguments),
        it -> counts(it.channel().queueDeclare(name, durable, exclusive, autoDelete, arguments)));
    declarations.putIfAbsent(name, last());
  }

  private Object counts(DeclareOk declared) {
    return quorum ? declared.getMessageCount() + " ready" : declared;
  }

  private void bind() {
    int client = client();
    String source = pick(EXCHANGES);
    boolean toQueue = chance(80);
    String destination = pick(toQueue ? QUEUES : EXCHANGES);
    String key = pick("a", "a", "a.b", "", "#", "*", "a.*", "a.#", "#.b", "*.*", "#.#", "*.#.b");
    Map<String, Object> arguments = headers();
    sometimes(40, arguments, "x-match", pick("all", "any", "all-with-x", "any-with-x"));
    String text = "%s to %s '%s' %s".formatted(destination, source, key, arguments);
    add(
        client,
        "bind " + text,
        it ->
            toQueue
                ? it.channel().queueBind(destination, source, key, arguments)
                : it.channel().exchangeBind(destination, source, key, arguments));
    unbindings.add(
        new Step(
            client,
            "unbind " + text,
            it ->
                toQueue
                    ? it.channel().queueUnbind(destination, source, key, arguments)
                    : it.channel().exchangeUnbind(destination, source, key, arguments)));
  }

  private void publish() {
    String exchange = chance(50) ? "" : pick(EXCHANGES);
    String key = exchange.isEmpty() ? pick(QUEUES) : pick("a", "a", "a.b", "b", "", ".", "a..b");
    boolean mandatory = chance(30);
    Map<String, Object> headers = headers();
    sometimes(8, headers, "CC", List.of(pick("a", "q0", "q1")));
    sometimes(8, headers, "BCC", List.of(pick("a", "q0", "q1")));
    Integer mode = pick(null, 1, 2);
    Integer priority = pick(null, null, 0, 1, 5, 9);
    boolean mayOvertake = priorities && priority != null && priority > 0;
    String shortest = ownDeadLetterQueues && !mayOvertake && !quorum ? "0" : "900000";
    BasicProperties properties =
        new BasicProperties.Builder()
            .deliveryMode(mode)
            .priority(priority)
            .expiration(chance(10) ? pick(shortest, "600000") : null)
            .headers(headers.isEmpty() ? null : headers)
            .build();
    String body = "m" + steps.size() + pick("", "", "...");
    add(
        client(),
        "publish %s to '%s' '%s' mandatory=%b mode=%s priority=%s expiration=%s %s"
            .formatted(
                body,
                exchange,
                key,
                mandatory,
                properties.getDeliveryMode(),
                properties.getPriority(),
                properties.getExpiration(),
                headers),
        it -> it.publish(exchange, key, mandatory, properties, body));
  }

  private void get(int client, String queue, boolean autoAck) {
    add(client, "get " + queue + " auto-ack=" + autoAck, it -> it.get(queue, autoAck));
  }

  private void settle() {
    String verb = pick("ack", "requeue", "requeue", "reject", "reject");
    int choice = random.nextInt(6);
    boolean multiple = chance(30);
    add(
        chance(50) ? lastReceiver() : pick(receivers),
        "%s unsettled[%d] multiple=%b".formatted(verb, choice, multiple),
        it -> it.settle(verb, choice, multiple));
  }

  private void consume() {
    int client = random.nextInt(Player.CLIENTS);
    receivers.add(client);
    if (chance(60)) {
      limitPrefetch(client);
    }
    String queue = pick(QUEUES);
    boolean autoAck = chance(15);
    boolean exclusive = chance(8);
    Map<String, Object> arguments = new TreeMap<>();
    sometimes(15, arguments, "x-priority", pick(-1, 1));
    add(
        client,
        "consume %s auto-ack=%b exclusive=%b %s".formatted(queue, autoAck, exclusive, arguments),
        it -> it.consume(queue, autoAck, exclusive, arguments));
  }

  private void limitPrefetch(int client) {
    int count = pick(0, 1, 1, 2, 3);
    boolean global = chance(15);
    add(client, "qos " + count + " global=" + global, it -> it.limitPrefetch(count, global));
  }

  private void changeChannel() {
    int client = client();
    // Within one commit, publishes and settlements race each other to a quorum queue.
    switch (quorum ? 5 + random.nextInt(7) : random.nextInt(12)) {
      case 0, 1, 2, 3 -> add(client, "tx.select, or commit", it -> it.transact(true));
      case 4 -> add(client, "tx.select, or roll back", it -> it.transact(false));
      case 5, 6 -> add(client, "confirm.select", it -> it.channel().confirmSelect());
      case 7 -> add(client, "cancel", Client::cancel);
      case 8 -> add(client, "recover", Client::recover);
      case 9 -> limitPrefetch(client);
      case 10 -> add(client, "close the channel", Client::closeChannel);
      default -> {
        if (chance(30)) {
          add(client, "close the connection", Client::closeConnection);
        } else {
          add(client, "cancel", Client::cancel);
        }
      }
    }
  }

  private void changeTopology() {
    int client = client();
    String queue = pick(QUEUES);
    String exchange = pick(EXCHANGES);
    boolean ifUnused = chance(40);
    boolean ifEmpty = chance(40);
    switch (random.nextInt(11)) {
      case 0, 1 -> bind();
      case 2, 3 -> steps.add(pick(unbindings));
      case 4 -> declareQueue(queue);
      case 5 -> declareExchange(exchange);
      case 6 -> steps.add(declarations.get(pick(queue, exchange)));
      case 7 ->
          add(client, "look at " + queue, it -> counts(it.channel().queueDeclarePassive(queue)));
      case 8 -> add(client, "purge " + queue, it -> it.channel().queuePurge(queue));
      case 9 -> {
        add(
            client,
            "queue.delete %s if-unused=%b if-empty=%b".formatted(queue, ifUnused, ifEmpty),
            it -> it.deleteQueue(queue, ifUnused, ifEmpty));
        steps.add(declarations.get(queue));
      }
      default -> {
        add(
            client,
            "exchange.delete " + exchange + " if-unused=" + ifUnused,
            it -> it.channel().exchangeDelete(exchange, ifUnused));
        steps.add(declarations.get(exchange));
      }
    }
  }

  private Map<String, Object> headers() {
    Map<String, Object> headers = new TreeMap<>();
    sometimes(25, headers, "h", this.<Object>pick(1, 1L, "1", 2));
    sometimes(15, headers, "i", true);
    sometimes(15, headers, "x-h", "v");
    return headers;
  }

  private void add(int client, String text, Step.Action action) {
    steps.add(new Step(client, text, action));
  }

  private Step last() {
    return steps.getLast();
  }

  private int lastReceiver() {
    return receivers.getLast();
  }

  private int client() {
    return pick(0, 0, 0, 0, 1, 1, 2);
  }

  private void sometimes(int percent, Map<String, Object> table, String name, Object value) {
    if (chance(percent)) {
      table.put(name, value);
    }
  }

  private boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
