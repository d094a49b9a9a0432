package io.warrenmq.server.json;

import io.warrenmq.broker.Definitions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads RabbitMQ's JSON for definitions: a whole export, or the body of a request for one. */
public final class DefinitionsReader {
  private static final String SHA_256 = "rabbit_password_hashing_sha256";
  private static final String QUEUE_TYPE = "x-queue-type";

  /** Fields that change no behaviour. Any other that Warren does not read is refused. */
  private static final Pattern METADATA =
      Pattern.compile(
          "rabbit(mq)?_version|product_(name|version)|rabbitmq_definition_format|original_(vhost|cluster)_name"
              + "|explanation|description|comment|tags|node|protected_from_deletion|[_$#/].*");

  private static final Set<String> HARMLESS_PARAMETERS =
      Set.of(
          "cluster_name", "cluster_tags", "internal_cluster_id", "imported_definition_hash_value");

  private DefinitionsReader() {}

  /**
   * Reads an export of a whole broker.
   *
   * @param onlyHost if given, the export is of one virtual host, and goes into this one
   */
  public static Definitions read(byte[] json, @Nullable String onlyHost) {
    Fields all = Fields.of(Json.read(json));
    refuseParameters(all);
    Function<Fields, String> host =
        it -> onlyHost == null ? it.text("vhost") : hostOr(it, onlyHost);
    Definitions definitions =
        new Definitions(
            each(all, "vhosts", it -> virtualHost(it.text("name"), it)),
            each(all, "users", it -> user(it.text("name"), it)),
            each(all, "permissions", it -> permission(it.text("vhost"), it.text("user"), it)),
            each(all, "policies", it -> policy(host.apply(it), it.text("name"), it)),
            each(all, "exchanges", it -> exchange(host.apply(it), it.text("name"), it)),
            each(all, "queues", it -> queue(host.apply(it), it.text("name"), it)),
            each(all, "bindings", it -> binding(host.apply(it), it)));
    requireClassicByDefault(all);
    refuseUnread(all);
    return definitions;
  }

  private static String hostOr(Fields fields, String host) {
    // Marks it as read, so that it is not refused as unknown.
    fields.has("vhost");
    return host;
  }

  private static <T> List<T> each(Fields all, String name, Function<Fields, T> reader) {
    List<T> read = new ArrayList<>();
    for (Fields fields : all.objects(name)) {
      read.add(reader.apply(fields));
      refuseUnread(fields);
    }
    return read;
  }

  private static void refuseUnread(Fields fields) {
    for (String name : fields.unread()) {
      if (!METADATA.matcher(name).matches()) {
        throw fields.refusal(name, "is not something that Warren has");
      }
    }
  }

  private static void refuseParameters(Fields all) {
    for (Fields parameter : all.objects("parameters")) {
      throw new JsonException(
          "Warren has no %s, so it cannot honour the parameter '%s'"
              .formatted(parameter.text("component"), parameter.text("name")));
    }
    for (Fields parameter : all.objects("global_parameters")) {
      if (!HARMLESS_PARAMETERS.contains(parameter.text("name"))) {
        throw new JsonException("Warren has no global parameter '" + parameter.text("name") + "'");
      }
    }
  }

  public static String virtualHost(String name, Fields fields) {
    requireClassicByDefault(fields);
    if (fields.flag("tracing", false)) {
      throw fields.refusal("tracing", "is not something that Warren has");
    }
    return name;
  }

  private static void requireClassicByDefault(Fields host) {
    for (Fields place : List.of(host, host.object("metadata"))) {
      String type = place.text("default_queue_type", "classic");
      if (!type.equals("classic") && !type.equals("undefined")) {
        throw place.refusal(
            "default_queue_type", "is '" + type + "', and Warren's is always classic");
      }
    }
  }

  public static Definitions.User user(String name, Fields fields) {
    List<String> tags = fields.words("tags");
    String algorithm = fields.text("hashing_algorithm", SHA_256);
    return fields.has("password")
        ? Definitions.User.withPassword(name, fields.text("password"), tags)
        : new Definitions.User(name, fields.text("password_hash"), algorithm, tags);
  }

  public static Definitions.Permission permission(String host, String user, Fields fields) {
    return new Definitions.Permission(
        user, host, fields.text("configure"), fields.text("write"), fields.text("read"));
  }

  public static Definitions.Policy policy(String host, String name, Fields fields) {
    return new Definitions.Policy(
        host,
        name,
        fields.text("pattern"),
        fields.text("apply-to", "all"),
        fields.number("priority", 0, Integer.MIN_VALUE, Integer.MAX_VALUE),
        fields.object("definition").values());
  }

  public static Definitions.Exchange exchange(String host, String name, Fields fields) {
    return new Definitions.Exchange(
        host,
        name,
        fields.text("type"),
        fields.flag("durable", true),
        fields.flag("auto_delete", false),
        fields.flag("internal", false),
        fields.object("arguments").values());
  }

  public static Definitions.Queue queue(String host, String name, Fields fields) {
    Map<String, @Nullable Object> arguments = fields.object("arguments").values();
    String type = fields.text("type", "classic");
    if (!type.equals("classic")) {
      arguments.putIfAbsent(QUEUE_TYPE, type);
    }
    return new Definitions.Queue(
        host, name, fields.flag("durable", true), fields.flag("auto_delete", false), arguments);
  }

  private static Definitions.Binding binding(String host, Fields fields) {
    String type = fields.text("destination_type");
    if (!type.equals("queue") && !type.equals("exchange")) {
      throw fields.refusal("destination_type", "must be queue or exchange");
    }
    return binding(
        host, fields.text("source"), fields.text("destination"), type.equals("exchange"), fields);
  }

  public static Definitions.Binding binding(
      String host, String source, String destination, boolean toExchange, Fields fields) {
    return new Definitions.Binding(
        host,
        source,
        destination,
        toExchange,
        fields.text("routing_key", ""),
        fields.object("arguments").values());
  }
}
