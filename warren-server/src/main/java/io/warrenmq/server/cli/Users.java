package io.warrenmq.server.cli;

import static io.warrenmq.server.remote.RemoteApi.segment;

import io.warrenmq.server.json.Fields;
import io.warrenmq.server.json.Json;
import io.warrenmq.server.remote.RemoteApi;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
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
          "Add a user, or set one's password and tags. The password is asked for, or else is the first line of standard input.")
  static final class Add extends Change {
    @Option(
        names = "--tags",
        paramLabel = "TAG",
        split = ",",
        showDefaultValue = Visibility.NEVER,
        description = "Of management, policymaker, monitoring, administrator, impersonator.")
    private List<String> tags = new ArrayList<>();

    @Override
    void run(Terminal terminal) throws IOException, InterruptedException {
      send(
          terminal, "PUT", "users", Json.object("password", terminal.readPassword(), "tags", tags));
    }
  }

  @Command(name = "delete", description = "Delete a user, and close that user's connections.")
  static final class Delete extends Change {
    @Override
    void run(Terminal terminal) throws IOException, InterruptedException {
      send(terminal, "DELETE", "users", Map.of());
    }
  }

  @Command(name = "grant", description = "Let a user into a virtual host.")
  static final class Grant extends Change {
    @Option(names = "--vhost", paramLabel = "NAME", description = "The virtual host.")
    private String host = "/";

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
          "permissions/" + segment(host),
          Json.object("configure", configure, "write", write, "read", read));
    }
  }

  @Command(name = "revoke", description = "Keep a user out of a virtual host.")
  static final class Revoke extends Change {
    @Option(names = "--vhost", paramLabel = "NAME", description = "The virtual host.")
    private String host = "/";

    @Override
    void run(Terminal terminal) throws IOException, InterruptedException {
      send(terminal, "DELETE", "permissions/" + segment(host), Map.of());
    }
  }
}
