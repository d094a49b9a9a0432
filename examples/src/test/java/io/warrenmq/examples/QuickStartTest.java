package io.warrenmq.examples;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.warrenmq.peers.RabbitMq;
import io.warrenmq.peers.rocketmq.RocketMq;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QuickStartTest {
  @Test
  void runsOnTheEmbeddedBroker(@TempDir Path folder) throws Exception {
    assertRuns("embedded:" + folder.resolve("data"), folder);
  }

  @Test
  void runsOnRabbitMq(@TempDir Path folder) throws Exception {
    assertRuns(RabbitMq.shared().freshVirtualHost().toString(), folder);
  }

  @Test
  void runsOnRocketMq(@TempDir Path folder) throws Exception {
    assertRuns(RocketMq.shared().uri().toString(), folder);

    assertThat(folder.toFile().list()).as("files in the user's home").containsExactly("output");
  }

  /** In a JVM of its own, which also shows that the program ends by itself. */
  static void assertRuns(String uri, Path folder) throws Exception {
    Path output = folder.resolve("output");
    Process program =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Duser.home=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                QuickStart.class.getName(),
                uri)
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(program.waitFor(120, SECONDS)).isTrue();
      assertThat(Files.readAllLines(output))
          .contains("Mailing Order[id=42]", "Got Quote[orderId=42, cents=1999]");
      assertThat(program.exitValue()).isZero();
    } finally {
      program.destroyForcibly();
    }
  }
}
