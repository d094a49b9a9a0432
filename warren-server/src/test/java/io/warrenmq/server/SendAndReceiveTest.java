package io.warrenmq.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.warrenmq.broker.QueuedMessage;
import io.warrenmq.client.Queue;
import io.warrenmq.client.Warren;
import io.warrenmq.peers.Ports;
import io.warrenmq.server.cli.Cli;
import io.warrenmq.server.cli.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SendAndReceiveTest {
  @AutoClose private final TestServer server = TestServer.start();

  @BeforeEach
  void declare() {
    try (Warren warren = Warren.connect(server.amqpUri())) {
      warren.admin().declare(Queue.durable("q"));
    }
  }

  private List<QueuedMessage> waiting() {
    return server.broker().management().virtualHost("/").messages().browse("q", 10_000);
  }

  @Test
  void aBodyComesFromTheArgumentOrWholeFromStandardInput() {
    Run.on(server, "", "send", "--key", "q", "--header", "a=b", "@grüß").succeeded();
    Run.on(server, "two\nlines\n", "send", "--key", "q").succeeded();

    assertThat(waiting()).extracting(QueuedMessage::text).containsExactly("@grüß", "two\nlines\n");
    assertThat(waiting().getFirst().headers()).containsEntry("a", "b");
    assertThat(waiting().getFirst().properties()).containsEntry("delivery_mode", 2L);
  }

  @Test
  void linesArriveInOrderAndOnlyThoseAskedForAreTaken() {
    String lines = IntStream.range(0, 5000).mapToObj(n -> n + "\n").collect(Collectors.joining());
    Run.on(server, lines + "extra", "send", "--key", "q", "--lines").succeeded();

    assertThat(Run.on(server, "", "receive", "--queue", "q", "--count", "5000").succeeded())
        .isEqualTo(lines);
    await()
        .untilAsserted(
            () -> assertThat(waiting()).extracting(QueuedMessage::text).containsExactly("extra"));
  }

  @Test
  void linesSavedOnWindowsGiveTheSameMessages() {
    Run.on(server, "\uFEFFé\r\nb\r\n", "send", "--key", "q", "--lines").succeeded();

    assertThat(waiting()).extracting(QueuedMessage::text).containsExactly("é", "b");
  }

  @Test
  void aMessageThatCannotBeWrittenStaysInItsQueue() throws IOException {
    Run.on(server, "", "send", "--key", "q", "kept").succeeded();
    OutputStream closed = OutputStream.nullOutputStream();
    closed.close();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(
            InputStream.nullInputStream(), closed, new PrintStream(err, true, UTF_8), Map.of());

    assertThat(Cli.run(terminal, "receive", "--uri", server.amqpUri(), "--queue", "q")).isOne();
    assertThat(err.toString(UTF_8)).contains("cannot write");
    await().untilAsserted(() -> assertThat(waiting()).hasSize(1));
  }

  @Test
  void aFailureIsOneLineWithoutThePassword() {
    String nobody = "amqp://u:secret@127.0.0.1:" + Ports.free();

    assertThat(Run.on(server, "", "send", "--key", "lost", "x").failedWithOneLine())
        .contains("lost");
    assertThat(Run.on(server, "a\nb", "send", "--key", "lost", "--lines").failedWithOneLine())
        .contains("line 1 ");
    assertThat(Run.on(server, "", "receive", "--queue", "none").failedWithOneLine())
        .contains("none");
    assertThat(Run.on(server, "", "send", "--uri", nobody, "--key", "q").failedWithOneLine())
        .doesNotContain("secret");
    assertThat(Run.on(server, "", "receive", "--queue", "q", "--url", nobody).failedWithOneLine())
        .doesNotContain("secret");
  }

  @Test
  void amqpToolsDeclarePublishAndConsume() throws Exception {
    assumeTrue(
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .anyMatch(folder -> Files.isExecutable(Path.of(folder, "amqp-publish"))),
        "amqp-tools is not installed");

    assertThat(tool("amqp-declare-queue", "-d", "-q", "c")).isEqualTo("c\n");
    tool("amqp-publish", "-p", "-r", "c", "-b", "from C");
    assertThat(Run.on(server, "", "receive", "--queue", "c", "--count", "1").succeeded())
        .isEqualTo("from C\n");
    Run.on(server, "one\ntwo", "send", "--key", "c", "--lines").succeeded();
    assertThat(tool("amqp-get", "-q", "c")).isEqualTo("one");
    assertThat(tool("amqp-consume", "-q", "c", "-c", "1", "cat")).isEqualTo("two");
    assertThat(tool("amqp-delete-queue", "-q", "c")).isEqualTo("0\n");
  }

  private String tool(String name, String... arguments) throws Exception {
    List<String> command =
        Stream.concat(Stream.of(name, "-u", server.amqpUri()), Stream.of(arguments)).toList();
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
