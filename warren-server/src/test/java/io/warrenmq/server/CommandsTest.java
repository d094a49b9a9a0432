package io.warrenmq.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.warrenmq.broker.Broker;
import io.warrenmq.broker.Definitions;
import io.warrenmq.broker.Management;
import io.warrenmq.broker.MessageManagement;
import io.warrenmq.broker.QueuedMessage;
import io.warrenmq.peers.Ports;
import io.warrenmq.server.json.Fields;
import io.warrenmq.server.json.Json;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandsTest {
  @AutoClose private final TestServer server = TestServer.start();
  private final Management management = server.broker().management();

  private String warren(String... arguments) {
    return Run.on(server, "", arguments).succeeded();
  }

  @Test
  void declaresListsAndPurges() {
    warren("declare", "--queue", "mail", "--argument", "x-max-length=2");
    warren("declare", "--exchange", "orders", "--queue", "mail", "--key", "order.*");
    Run.on(server, "a\nb\nc", "send", "--exchange", "orders", "--key", "order.new", "--lines")
        .succeeded();

    assertThat(warren("queues").lines().map(line -> line.replaceAll(" +", " ").strip()))
        .containsExactly("VHOST NAME TYPE READY UNACKED CONSUMERS", "/ mail classic 2 0 0");
    assertThat(
            Fields.each(Json.read(warren("queues", "--json").getBytes(UTF_8)))
                .getFirst()
                .text("name"))
        .isEqualTo("mail");
    assertThat(warren("purge", "--queue", "mail")).isEqualToIgnoringNewLines("2");
    assertThat(management.virtualHost("/").messages().browse("mail", 1)).isEmpty();
  }

  @Test
  void aNameCannotSteerTheTerminal() {
    warren("declare", "--queue", "a\u001b[2Jb");

    assertThat(warren("queues")).doesNotContain("\u001b").hasLineCount(2);
  }

  @Test
  void replaysDeadLetters() throws Exception {
    warren("declare", "--queue", "dead");
    warren(
        "declare",
        "--queue",
        "mail",
        "--argument",
        "x-dead-letter-exchange=",
        "--argument",
        "x-dead-letter-routing-key=dead");
    warren("send", "--key", "mail", "again");
    management.virtualHost("/").messages().take("mail", 1, MessageManagement.Settlement.REJECT);
    await().until(() -> !management.virtualHost("/").messages().browse("dead", 1).isEmpty());

    assertThat(warren("replay", "--queue", "dead")).isEqualToIgnoringNewLines("1");

    assertThat(management.virtualHost("/").messages().browse("mail", 9))
        .extracting(QueuedMessage::text)
        .containsExactly("again");
  }

  @Test
  void aReplayOfTheWorkQueueNamesWhereItsMessagesAreParked() {
    warren("declare", "--queue", "mail");
    warren("declare", "--queue", "mail.parked");
    warren("send", "--key", "mail.parked", "--header", "warren-parked-queue=mail", "x");

    assertThat(Run.on(server, "", "replay", "--queue", "mail").failedWithOneLine())
        .contains("'mail.parked'");
    assertThat(warren("replay", "--queue", "mail.parked")).isEqualToIgnoringNewLines("1");
  }

  @Test
  void commonSlipsGetTheirRemedy() {
    String address = "127.0.0.1:" + server.broker().port();
    assertThat(Run.on(server, "", "serv").failedWithOneLine()).contains("did you mean serve?");
    assertThat(Run.on(server, "", "queues", "--uri", "embedded:data").failedWithOneLine())
        .contains("warren serve --data");
    assertThat(
            Run.on(server, "x", "send", "--key", "q", "--uri", "amqps://" + address)
                .failedWithOneLine())
        .contains("needs amqp://");
    assertThat(
            Run.on(server, "x", "send", "--key", "q", "--uri", "amqp://guest:wrong@" + address)
                .failedWithOneLine())
        .contains("Check the user and the password");
  }

  @Test
  void managesUsersAndVirtualHosts() throws Exception {
    warren("vhosts", "add", "shop");
    Run.on(server, "carrots\r\n", "users", "add", "ann", "--tags", "monitoring").succeeded();
    warren("users", "grant", "ann", "--vhost", "shop");

    assertThat(warren("users")).containsPattern("ann +monitoring +shop");
    assertThat(warren("vhosts")).contains("shop");
    new Site(server.broker().port(), 0, "shop", () -> {}).connectAs("ann", "carrots").close();

    warren("users", "revoke", "ann", "--vhost", "shop");
    assertThat(management.permissions("ann")).isEmpty();
    warren("users", "delete", "ann");
    warren("vhosts", "delete", "shop");
    assertThat(management.user("ann")).isEmpty();
    assertThat(management.virtualHosts()).containsExactly("/");
  }

  @Test
  void anOptionBeforeASubcommandNeverLeavesItOnAnotherBroker() {
    warren("vhosts", "add", "shop");
    try (TestServer meant = TestServer.start()) {
      Run run = Run.on(server, "", "vhosts", "--url", meant.url().toString(), "delete", "shop");

      assertThat(run.failedWithOneLine()).contains("--url", "after 'delete'");
      assertThat(run.status()).isEqualTo(2);
    }
    assertThat(management.virtualHosts()).contains("shop");
  }

  @Test
  void accessIsChangedInTheVirtualHostOfTheUri() {
    warren("vhosts", "add", "shop");
    Run.on(server, "carrots", "users", "add", "ann").succeeded();
    String shop = server.amqpUri() + "/shop";

    warren("users", "grant", "ann", "--uri", shop);
    assertThat(management.permissions("ann"))
        .extracting(Definitions.Permission::virtualHost)
        .containsExactly("shop");

    warren("users", "grant", "ann");
    warren("users", "revoke", "ann", "--uri", shop);
    assertThat(management.permissions("ann"))
        .extracting(Definitions.Permission::virtualHost)
        .containsExactly("/");
  }

  @Test
  void aNewPasswordKeepsTheTags() {
    Run.on(server, "carrots", "users", "add", "ann", "--tags", "administrator").succeeded();

    Run.on(server, "turnips", "users", "add", "ann").succeeded();
    assertThat(management.user("ann").orElseThrow().tags()).containsExactly("administrator");

    Run.on(server, "turnips", "users", "add", "ann", "--tags", "").succeeded();
    assertThat(management.user("ann").orElseThrow().tags()).isEmpty();
  }

  @Test
  void aRefusedLoginNamesTheUserAndTheBroker() {
    String uri = "amqp://ann:secret@127.0.0.1:" + server.broker().port();

    assertThat(Run.on(server, "", "queues", "--uri", uri).failedWithOneLine())
        .contains("'ann'", server.url().getAuthority())
        .doesNotContain("secret");
  }

  @Test
  void aDirectoryInPlaceOfAFileIsNamed(@TempDir Path directory) {
    assertThat(Run.on(server, "", "import", directory.toString()).failedWithOneLine())
        .contains(directory + " is a directory");
  }

  @Test
  void aFailureIsOneLineThatNamesTheCause() {
    assertThat(Run.on(server, "", "purge", "--queue", "none").failedWithOneLine()).contains("none");
    assertThat(Run.on(server, "", "replay", "--queue", "none").failedWithOneLine())
        .contains("none");
    assertThat(Run.on(server, "", "users", "delete", "bob").failedWithOneLine()).contains("bob");
    assertThat(Run.on(server, "", "import", "none.json").failedWithOneLine()).contains("none.json");
    assertThat(
            Run.on(server, "", "queues", "--url", "http://u:secret@127.0.0.1:" + Ports.free())
                .failedWithOneLine())
        .contains("cannot reach")
        .doesNotContain("secret");
  }

  @Test
  void helpAndCompletionKnowEveryCommand() {
    for (String text : List.of(warren("--help"), warren("completion"))) {
      assertThat(text)
          .contains(
              "serve", "queues", "declare", "purge", "replay", "users", "vhosts", "export",
              "import", "move", "repair");
    }
  }

  @Test
  void repairSavesWhatADamagedDirectoryStillHolds(@TempDir Path data) throws Exception {
    try (TestServer durable =
        TestServer.of(Broker.builder().dataDirectory(data).guestUser(true).start())) {
      Run.on(durable, "", "declare", "--queue", "q").succeeded();
      Stream.of("first", "victim", "last")
          .forEach(body -> Run.on(durable, "", "send", "--key", "q", body).succeeded());
    }
    try (Stream<Path> files = Files.walk(data)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Files.writeString(
            file,
            Files.readString(file, StandardCharsets.ISO_8859_1).replace("victim", "victor"),
            StandardCharsets.ISO_8859_1);
      }
    }

    assertThat(warren("repair", "--data", data.toString())).contains("saved: 2");

    try (Broker broker = Broker.start(data)) {
      assertThat(broker.management().virtualHost("/").messages().browse("q", 9))
          .extracting(QueuedMessage::text)
          .containsExactly("first", "last");
    }
  }
}
