package io.warrenmq.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.warrenmq.server.cli.Cli;
import io.warrenmq.server.cli.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Map;

/** What came of a command line that ran in this JVM. */
record Run(int status, String out, String err) {
  static Run of(Map<String, String> environment, String input, String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            out,
            new PrintStream(err, true, UTF_8),
            environment);
    int status = Cli.run(terminal, arguments);
    return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  static Run on(TestServer server, String input, String... arguments) {
    return of(
        Map.of("WARREN_URI", server.amqpUri(), "WARREN_URL", server.url().toString()),
        input,
        arguments);
  }

  String succeeded() {
    assertThat(status).as(err).isZero();
    return out;
  }

  String failedWithOneLine() {
    assertThat(status).as(out).isNotZero();
    assertThat(err).startsWith("warren: ").hasLineCount(1);
    return err;
  }
}
