package io.warrenmq.broker.queue;

import io.warrenmq.broker.protocol.Address;
import io.warrenmq.broker.protocol.Field;
import io.warrenmq.broker.protocol.FieldTable;
import io.warrenmq.broker.protocol.FieldType;
import io.warrenmq.broker.protocol.Message;
import io.warrenmq.broker.protocol.Properties;
import io.warrenmq.broker.protocol.Property;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A message's {@code x-death} header and its siblings, with one more death in them. */
final class DeathHistory {
  /** Why a queue gives a message up. */
  enum Reason {
    REJECTED("rejected"),
    EXPIRED("expired"),
    MAX_LENGTH("maxlen"),
    DELIVERY_LIMIT("delivery_limit");

    private final String text;

    Reason(String text) {
      this.text = text;
    }
  }

  private final Message message;
  private final Properties properties;
  private final String queue;
  private final Reason reason;
  private final long nowMillis;

  /** One for each queue and reason, the latest first. */
  private final List<FieldTable> deaths = new ArrayList<>();

  DeathHistory(Message message, String queue, Reason reason, long nowMillis) {
    this.message = message;
    this.properties = message.properties();
    this.queue = queue;
    this.reason = reason;
    this.nowMillis = nowMillis;
    Field earlier = message.deadLettered() ? properties.headers().get("x-death") : null;
    FieldTable latest = null;
    for (Field field : earlier == null ? List.<Field>of() : earlier.elements()) {
      FieldTable death = field.table();
      if (queue.equals(death.text("queue")) && reason.text.equals(death.text("reason"))) {
        latest = death.with("count", death.number("count", 0) + 1);
      } else {
        deaths.add(death);
      }
    }
    deaths.add(0, latest == null ? firstOfItsKind() : latest);
  }

  private FieldTable firstOfItsKind() {
    List<String> keys = new ArrayList<>(List.of(message.address().routingKey()));
    keys.addAll(message.copyKeys("CC"));
    Set<String> blind = new HashSet<>(message.copyKeys("BCC"));
    // RabbitMQ lists the blind keys too and takes out the first of each, so a visible twin moves.
    List<String> twins = new ArrayList<>();
    keys.removeIf(key -> blind.remove(key) && twins.add(key));
    keys.addAll(twins);
    Map<String, Object> death = new LinkedHashMap<>();
    death.put("count", 1L);
    death.put("reason", reason.text);
    death.put("queue", queue);
    death.put("time", new Field(FieldType.TIMESTAMP, nowMillis / 1000));
    death.put("exchange", message.address().exchange());
    death.put("routing-keys", keys);
    String expiration = properties.text(Property.EXPIRATION);
    if (expiration != null) {
      death.put("original-expiration", expiration);
    }
    return FieldTable.from(death);
  }

  /** The dead letter. With a key of its own it no longer goes to those named in BCC. */
  Message letterTo(Address address, boolean ownKey) {
    Map<String, Object> headers = new LinkedHashMap<>(properties.headers().fields());
    if (ownKey) {
      headers.remove("BCC");
    }
    headers.put("x-death", deaths);
    for (String which : message.deadLettered() ? List.of("last") : List.of("first", "last")) {
      headers.put("x-" + which + "-death-reason", reason.text);
      headers.put("x-" + which + "-death-queue", queue);
      headers.put("x-" + which + "-death-exchange", message.address().exchange());
    }
    Properties changed = properties.without(Property.EXPIRATION).with(Property.HEADERS, headers);
    return message.asDeadLetter(address, changed, nowMillis);
  }

  /** Whether the message died in that queue and no client has rejected it since. */
  boolean wouldCycleThrough(String target) {
    for (FieldTable death : deaths) {
      if (Reason.REJECTED.text.equals(death.text("reason"))) {
        return false;
      }
      if (target.equals(death.text("queue"))) {
        return true;
      }
    }
    return false;
  }
}
