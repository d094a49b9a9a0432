package io.warrenmq.broker.store;

import io.warrenmq.broker.auth.PasswordHash;
import io.warrenmq.broker.auth.Permission;
import io.warrenmq.broker.auth.Users;
import io.warrenmq.broker.protocol.Address;
import io.warrenmq.broker.protocol.FieldTable;
import io.warrenmq.broker.protocol.Message;
import io.warrenmq.broker.queue.Entry;
import io.warrenmq.broker.queue.Outcome;
import io.warrenmq.broker.queue.Publication;
import io.warrenmq.broker.queue.QueueDeclaration;
import io.warrenmq.broker.routing.Binding;
import io.warrenmq.broker.routing.ExchangeDeclaration;
import io.warrenmq.broker.routing.ExchangeType;
import io.warrenmq.broker.routing.Policy;
import io.warrenmq.broker.routing.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Writes a small store with every kind of record, both before and after its checkpoint. Its {@code
 * main} made the directories that {@link FormatTest} opens.
 */
final class SampleStore {
  static final StoreSettings SETTINGS = new StoreSettings(4096, 4096, 1000);
  static final long MEMORY = 1 << 20;

  private final SimulatedDisk disk = new SimulatedDisk();
  private SteppedBroker broker;
  private Session session;

  private SampleStore() {}

  public static void main(String[] arguments) throws IOException {
    SimulatedDisk disk = write();
    Path directory = Files.createDirectories(Path.of(arguments[0]));
    for (String name : disk.list()) {
      if (!name.equals(FileNames.RESERVE) && !name.endsWith(".spare")) {
        Files.write(directory.resolve(name), disk.content(name));
      }
    }
  }

  static SimulatedDisk write() throws IOException {
    SampleStore sample = new SampleStore();
    sample.start();
    sample.declareAll();
    sample.work(0);
    sample.leaveSparseSegments();
    sample.broker.stop();
    sample.start();
    sample.work(10);
    sample.broker.stop();
    return sample.disk;
  }

  /** One queue whose messages fill many segments. */
  static SimulatedDisk writeDeepQueue() throws IOException {
    SampleStore sample = new SampleStore();
    sample.start();
    sample.declare("deep", true, Map.of());
    for (int number = 0; number < 600; number++) {
      sample.publish(number, Address.of("", "deep"), true, 0);
      sample.broker.sync();
    }
    sample.broker.idle(40);
    sample.broker.stop();
    return sample.disk;
  }

  private void start() throws IOException {
    broker = new SteppedBroker(disk, SETTINGS, MEMORY);
    session = broker.newSession();
  }

  private void declareAll() {
    broker.hosts.add("/shop");
    Users users = new Users(broker.store.definitions());
    users.put("clerk", PasswordHash.of("secret"), List.of("management"));
    users.permit("clerk", "/shop", Permission.of("^a", "^b", "^c"));
    FieldTable limit = FieldTable.EMPTY.with("max-length", 1000);
    broker.host.putPolicies(
        List.of(new Policy("cap", Pattern.compile("^plain$"), "queues", 3, limit)));
    FieldTable alternate = FieldTable.EMPTY.with("alternate-exchange", "amq.direct");
    session.declare(
        new ExchangeDeclaration("orders", ExchangeType.TOPIC, true, false, false, alternate));
    declare("plain", true, Map.of());
    declare("urgent", true, Map.of("x-max-priority", 5));
    declare(
        "quorum",
        true,
        Map.of(
            "x-queue-type",
            "quorum",
            "x-dead-letter-exchange",
            "",
            "x-dead-letter-routing-key",
            "dead"));
    declare("dead", true, Map.of());
    bind("orders", new Binding.Destination("amq.fanout", true), "order.*");
    bind("amq.fanout", Binding.Destination.queue("plain"), "");
    bind("amq.fanout", Binding.Destination.queue("urgent"), "");
  }

  private void work(int base) {
    publish(base + 1, Address.of("orders", "order.created"), true, 0);
    publish(base + 2, Address.of("", "urgent"), true, 5);
    broker.sync();

    publish(base + 3, Address.of("", "quorum"), true, 0);
    publish(base + 4, Address.of("", "quorum"), true, 0);
    Outcome.REJECT.settle(List.of(sent("quorum")));
    Outcome.REQUEUE.settle(List.of(sent("quorum")));
    broker.sync();

    declare("deleted", true, Map.of());
    publish(base + 5, Address.of("", "deleted"), true, 0);
    session.deleteQueue("deleted", false, false);
    publish(base + 6, Address.of("", "plain"), false, 0);
    session.queue("plain").shed();
    broker.sync();
  }

  /** Compaction then moves what is left, and writes indexes and a checkpoint. */
  private void leaveSparseSegments() {
    declare("busy", true, Map.of());
    for (int number = 100; number < 300; number++) {
      publish(number, Address.of("", "busy"), true, 0);
      broker.sync();
    }
    session.deleteQueue("busy", false, false);
    broker.idle(40);
  }

  private Entry sent(String queue) {
    Entry entry = broker.get(session.queue(queue), false);
    entry.send();
    return entry;
  }

  private void declare(String queue, boolean durable, Map<String, Object> arguments) {
    session.declare(new QueueDeclaration(queue, durable, false, false, FieldTable.from(arguments)));
  }

  private void bind(String source, Binding.Destination destination, String key) {
    session.bind(new Binding(source, destination, key, FieldTable.EMPTY));
  }

  private void publish(int number, Address to, boolean persistent, int priority) {
    Message message = Numbered.message(number, to, persistent, priority);
    new Publication(broker.journal).publish(message, session.route(message).queues());
  }
}
