package io.warrenmq.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.GetResponse;
import com.sun.management.UnixOperatingSystemMXBean;
import io.warrenmq.broker.protocol.Method;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.net.ConnectException;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddingTest {
  @TempDir Path data;

  private static long openFiles() {
    return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
        ? unix.getOpenFileDescriptorCount()
        : 0;
  }

  @Test
  void closeLeavesNoThreadFileOrPort() throws Exception {
    // The first broker of a JVM opens what the JDK keeps open for good.
    try (Broker warmUp = Broker.builder().start()) {
      new RawClient(warmUp.uri()).open(0).close();
    }
    Set<Thread> threadsBefore = new HashSet<>(Thread.getAllStackTraces().keySet());
    long filesBefore = openFiles();

    Broker broker = Broker.builder().eventLoops(2).start();
    try (RawClient client = new RawClient(broker.uri()).open(0)) {
      broker.close();
      assertThat(client.expectClose(Method.CONNECTION_CLOSE)).startsWith("320");
    }

    assertThat(threadsBefore).containsAll(Thread.getAllStackTraces().keySet());
    assertThat(openFiles()).isLessThanOrEqualTo(filesBefore);
    assertThat(broker.dataDirectory()).doesNotExist();
    assertThatExceptionOfType(ConnectException.class)
        .isThrownBy(() -> new Socket(broker.uri().getHost(), broker.port()).close());
  }

  @Test
  void aTakenPortIsOnePlainErrorAndLeavesTheDirectoryFree() {
    try (Broker first = Broker.builder().start()) {
      assertThatExceptionOfType(BrokerException.class)
          .isThrownBy(() -> Broker.builder().dataDirectory(data).port(first.port()).start())
          .withMessageStartingWith("cannot listen on 127.0.0.1:" + first.port());
    }

    Broker.start(data).close();
  }

  @Test
  void aRestartMarksAsRedeliveredOnlyWhatWasDelivered() throws Exception {
    try (Broker broker = Broker.start(data);
        StockClient client = new StockClient(broker).declare("q")) {
      client.fill("q", 3, 10, true);
      client.send("q", 3, 10, false);
      client.channel.basicGet("q", true);
      client.channel.basicGet("q", false);
    }

    try (Broker broker = Broker.start(data);
        StockClient client = new StockClient(broker)) {
      GetResponse seenBefore = client.channel.basicGet("q", true);
      GetResponse fresh = client.channel.basicGet("q", true);

      assertThat(seenBefore.getBody()[3]).isEqualTo((byte) 1);
      assertThat(seenBefore.getEnvelope().isRedeliver()).isTrue();
      assertThat(fresh.getBody()[3]).isEqualTo((byte) 2);
      assertThat(fresh.getEnvelope().isRedeliver()).isFalse();
      assertThat(client.channel.basicGet("q", true)).as("the transient one").isNull();
    }
  }

  @Test
  void givesBackTheSpaceOfAcknowledgedMessagesBesideAStalledQueue() throws Exception {
    try (Broker broker = Broker.start(data);
        StockClient client = new StockClient(broker).declare("busy").declare("stalled")) {
      for (int number = 0; number < 1500; number++) {
        client.send("busy", number, 100_000, true);
        client.send("stalled", number, 10, true);
      }
      client.awaitConfirms();
      assertThat(bytesOnDisk()).isGreaterThan(150_000_000);

      client.drain("busy", 1500);

      await().atMost(Duration.ofMinutes(1)).until(() -> bytesOnDisk() < 5_000_000);
      client.drain("stalled", 1500);
    }
  }

  private long bytesOnDisk() {
    return Arrays.stream(data.toFile().listFiles()).mapToLong(File::length).sum();
  }
}
