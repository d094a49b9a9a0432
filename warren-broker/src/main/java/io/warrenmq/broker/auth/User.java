package io.warrenmq.broker.auth;

import io.warrenmq.broker.protocol.Field;
import io.warrenmq.broker.protocol.FieldTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Someone who may log in.
 *
 * @param permissions by virtual host
 */
public record User(
    String name, PasswordHash password, List<String> tags, Map<String, Permission> permissions) {

  public User {
    tags = List.copyOf(tags);
    permissions = Map.copyOf(permissions);
  }

  User withPermission(String virtualHost, @Nullable Permission permission) {
    Map<String, Permission> changed = new HashMap<>(permissions);
    changed.compute(virtualHost, (_, _) -> permission);
    return new User(name, password, tags, changed);
  }

  FieldTable toDefinition() {
    Map<String, List<String>> patterns = new HashMap<>();
    permissions.forEach((host, may) ->
        patterns.put(
            host, List.of(may.configure().pattern(), may.write().pattern(), may.read().pattern())));
    return FieldTable.EMPTY
        .with("name", name)
        .with("algorithm", password.algorithm())
        .with("hash", password.base64())
        .with("tags", tags)
        .with("permissions", patterns);
  }

  static User fromDefinition(FieldTable fields) {
    Map<String, Permission> permissions = new HashMap<>();
    fields
        .table("permissions")
        .fields()
        .forEach((host, patterns) -> {
          List<String> three = texts(patterns);
          permissions.put(host, Permission.of(three.get(0), three.get(1), three.get(2)));
        });
    return new User(
        fields.text("name", ""),
        new PasswordHash(fields.text("algorithm", ""), fields.text("hash", "")),
        texts(Objects.requireNonNull(fields.get("tags"))),
        permissions);
  }

  private static List<String> texts(Field array) {
    return array.elements().stream().map(Field::text).toList();
  }
}
