package io.warrenmq.trial;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QuietStartTest {
  /** In a JVM of its own, which gives each of its warnings only once. */
  @Test
  void withNoSettingItRunsOnTheEmbeddedBrokerAndWarnsOfNothing(@TempDir Path folder)
      throws Exception {
    Path console = folder.resolve("console");
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Shop.class.getName()));
    Process shop =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(console.toFile())
            .start();
    try {
      assertThat(shop.waitFor(2, TimeUnit.MINUTES)).as("it has ended").isTrue();
    } finally {
      shop.destroyForcibly();
    }
    assertThat(Files.readString(console))
        .contains("keeps its data in " + folder.toRealPath().resolve("warren-data"))
        .contains("Due 2030-02-01")
        .doesNotContain("WARN", "ERROR", "SLF4J");
  }
}
