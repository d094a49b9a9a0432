package io.warrenmq.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.awaitility.Awaitility.await;

import io.warrenmq.broker.capacity.Limits;
import io.warrenmq.broker.store.Disk;
import io.warrenmq.broker.store.LocalDisk;
import io.warrenmq.broker.store.StoreSettings;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs on a directory with a quota and small segments. Given {@code -Dwarren.smallFileSystem=DIR},
 * an empty file system of about 400 MB, it fills that instead, with default settings.
 */
class FullDiskTest {
  private static final String SMALL_FILE_SYSTEM = System.getProperty("warren.smallFileSystem");

  private final Limits limits = Broker.builder().limits();
  private final StoreSettings settings =
      SMALL_FILE_SYSTEM != null
          ? StoreSettings.of(limits)
          : new StoreSettings(1 << 20, 1 << 18, 2 << 20);
  private final int size = settings.segmentBytes() / 100;
  private final CompletableFuture<String> blocked = new CompletableFuture<>();

  private Disk disk;
  private Node node;
  private StockClient publisher;
  private StockClient consumer;

  @BeforeEach
  void start(@TempDir Path folder) throws Exception {
    disk =
        SMALL_FILE_SYSTEM != null
            ? LocalDisk.open(Files.createTempDirectory(Path.of(SMALL_FILE_SYSTEM), "warren"))
            : new QuotaDisk(LocalDisk.open(folder), 12L * settings.segmentBytes());
    node = new Node(disk, settings, limits, InstantSource.system(), 1);
    node.services.users().admitOwner("u", "p");
    int port =
        node.server
            .listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), null)
            .getPort();
    URI uri = URI.create("amqp://u:p@localhost:" + port);
    publisher = new StockClient(uri).declare("q");
    publisher.connection.addBlockedListener(blocked::complete, () -> {});
    consumer = new StockClient(uri);
  }

  @AfterEach
  void stop() throws Exception {
    node.close();
    publisher.close();
    consumer.close();
    disk.close();
    for (String name : disk.list()) {
      disk.delete(name);
    }
  }

  private FutureTask<Void> sendInBackground(int from, int to) {
    FutureTask<Void> sending =
        new FutureTask<>(() -> {
          for (int number = from; number < to; number++) {
            publisher.send("q", number, size, true);
          }
          publisher.awaitConfirms();
          return null;
        });
    new Thread(sending).start();
    return sending;
  }

  @Test
  void publishersAreBlockedBeforeTheDiskIsFullAndAConsumerClearsIt() throws Exception {
    FutureTask<Void> sending = sendInBackground(0, 2000);

    assertThat(blocked.get(1, TimeUnit.MINUTES)).isEqualTo("low on disk");
    assertThat(disk.freeBytes()).isPositive();

    consumer.drain("q", 2000);
    sending.get();
  }

  @Test
  void aConsumerClearsADiskThatSomeoneElseHasFilled() throws Exception {
    publisher.fill("q", 600, size, true);
    await().atMost(Duration.ofMinutes(1)).until(() -> disk.list().contains("reserve"));
    try (Disk.File filler = disk.create("filler")) {
      assertThatIOException()
          .isThrownBy(() -> {
            for (long at = 0; ; at += size) {
              filler.write(ByteBuffer.allocate(size), at);
            }
          });
    }

    FutureTask<Void> sending = sendInBackground(600, 1200);
    assertThat(blocked.get(1, TimeUnit.MINUTES)).contains("disk");

    consumer.drain("q", 1200);
    sending.get();
  }
}
