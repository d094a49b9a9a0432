package io.warrenmq.server.cli;

import static io.warrenmq.server.remote.RemoteApi.segment;

import io.warrenmq.server.json.Fields;
import io.warrenmq.server.json.Json;
import io.warrenmq.server.remote.RemoteApi;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "users",
    description = "List users, or change them.",
    subcommands = {Users.Add.class, Users.Delete.class, Users.Grant.class, Users.Revoke.class})
final class Users extends Action {
  @Mixin private ApiOption broker = new ApiOption();
  @Mixin private TableOption table = new TableOption();

  @Override
  void run(Terminal terminal) throws IOException, InterruptedException {
    RemoteApi api = broker.api(terminal);
    List<Fields> permissions = api.list("permissions");
    List<Fields> users = api.list("users?columns=name,tags");
    for (Fields user : users) {
      user.values()
          .put(
              "vhosts",
              permissions.stream()
                  .filter(may -> may.text("user").equals(user.text("name")))
                  .map(may -> may.text("vhost"))
                  .toList());
    }
    table.print(terminal, users, "NAME=name", "TAGS=tags", "VHOSTS=vhosts");
  }

  /** A change to one user. */
  abstract static class Change extends Action {
    @Mixin ApiOption broker = new ApiOption();

    @SuppressWarnings("NullAway.Init") // Required.
    @Parameters(paramLabel = "USER", description = "The user's name.")
    String user;

    final void send(Terminal terminal, String method, String path, Object json)
        throws IOException, InterruptedException {
      broker.api(terminal).send(method, path + "/" + segment(user), Json.write(json));
    }
  }

  @Command(
      name = "add",
      description =
          "Add a user, or set one's password. The password is asked for, or else is the first line of standard input.")
  static final class Add extends Change {
    @Option(
        names = "--tags",
        paramLabel = "TAG",
        split = ",",
        description =
            "Of management, policymaker, monitoring, administrator, impersonator. Without it, a user who exists keeps the old ones.")
    private @Nullable List<String> tags;

    @Override
    void run(Terminal terminal) throws IOException, InterruptedException {
      List<String> wanted = tags != null ? tags : presentTags(terminal);
      send(
          terminal,
          "PUT",
          "users",
          Json.object("password", terminal.readPassword(), "tags", wanted));
    }

    /** The API replaces the tags, so a new password alone would demote an administrator. */
    private List<String> presentTags(Terminal terminal) throws IOException, InterruptedException {
      return broker.api(terminal).list("users?columns=name,tags").stream()
          .filter(known -> known.text("name").equals(user))
          .flatMap(known -> known.words("tags").stream())
          .toList();
    }
  }

  @Command(name = "delete", description = "Delete a user, and close that user's connections.")
  static final class Delete extends Change {
    @Override
    void run(Terminal terminal) throws IOException, InterruptedException {
      send(terminal, "DELETE", "users", Map.of());
    }
  }

  /** A change to what one user may do in one virtual host. */
  abstract static class AccessChange extends Change {
    @Option(
        names = "--vhost",
        paramLabel = "NAME",
        description = "Without it, the URI's virtual host or else /.")
    private @Nullable String host;

    final String path(Terminal terminal) {
      return "permissions/"
          + segment(host != null ? host : broker.remote(terminal).virtualHost().orElse("/"));
    }
  }

  @Command(name = "grant", description = "Let a user into a virtual host.")
  static final class Grant extends AccessChange {
    @Option(
        names = "--configure",
        paramLabel = "REGEX",
        description = "What to declare and delete.")
    private String configure = ".*";

    @Option(names = "--write", paramLabel = "REGEX", description = "What to publish to.")
    private String write = ".*";

    @Option(names = "--read", paramLabel = "REGEX", description = "What to consume from.")
    private String read = ".*";

    @Override
    void run(Terminal terminal) throws IOException, InterruptedException {
      send(
          terminal,
          "PUT",
          path(terminal),
          Json.object("configure", configure, "write", write, "read", read));
    }
  }

  @Command(name = "revoke", description = "Keep a user out of a virtual host.")
  static final class Revoke extends AccessChange {
    @Override
    void run(Terminal terminal) throws IOException, InterruptedException {
      send(terminal, "DELETE", path(terminal), Map.of());
    }
  }
}
