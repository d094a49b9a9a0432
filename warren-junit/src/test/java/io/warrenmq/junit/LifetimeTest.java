package io.warrenmq.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.management.UnixOperatingSystemMXBean;
import io.warrenmq.broker.Broker;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated
class LifetimeTest {
  private static final Set<Path> USED = ConcurrentHashMap.newKeySet();

  @AfterAll
  static void everyBrokerIsGone() {
    assertThat(USED).allSatisfy(directory -> assertThat(directory).doesNotExist());
  }

  @Test
  void twoHundredBrokersLeaveNoThreadOrFile() throws Exception {
    useOne();
    Set<Thread> threads = Thread.getAllStackTraces().keySet();
    long descriptors = openFiles();
    for (int i = 0; i < 200; i++) {
      assertThat(useOne()).doesNotExist();
    }
    await()
        .pollInSameThread()
        .untilAsserted(() -> assertThat(Thread.getAllStackTraces().keySet()).isSubsetOf(threads));
    assertThat(openFiles()).isLessThan(descriptors + 20);
  }

  private static Path useOne() throws Exception {
    try (TestBroker broker = TestBroker.start();
        var connection = broker.connectionFactory().newConnection()) {
      connection.createChannel().queueDeclare("orders", true, false, false, null);
      return broker.broker().dataDirectory();
    }
  }

  private static long openFiles() {
    return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
        ? unix.getOpenFileDescriptorCount()
        : 0;
  }

  @WarrenTest
  static class Base {}

  @Nested
  class ForEachTest extends Base {
    private final Broker constructed;
    private URI prepared;

    ForEachTest(Broker broker) {
      constructed = broker;
    }

    @BeforeEach
    void prepare(URI uri) {
      prepared = uri;
    }

    @RepeatedTest(2)
    void allOfItsMethodsGetOneFreshBroker(Broker broker) {
      assertThat(broker).isSameAs(constructed);
      assertThat(broker.uri()).isEqualTo(prepared);
      assertThat(USED.add(broker.dataDirectory())).isTrue();
    }
  }

  @Nested
  @WarrenTest
  class ForTheClass {
    private static Broker shared;

    @BeforeAll
    static void prepare(Broker broker) {
      shared = broker;
      USED.add(broker.dataDirectory());
    }

    @RepeatedTest(2)
    void itsTestsShareTheBroker(URI uri) {
      assertThat(uri).isEqualTo(shared.uri());
      assertThat(shared.dataDirectory()).exists();
    }
  }
}
