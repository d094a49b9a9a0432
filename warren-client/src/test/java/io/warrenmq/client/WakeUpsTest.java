package io.warrenmq.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WakeUpsTest {
  private final WakeUps wakeUps = new WakeUps(2);
  private final List<CountDownLatch> callers =
      Stream.generate(() -> new CountDownLatch(1)).limit(5).toList();

  @Test
  void eachCallerThatWakesHasTheNextWoken() {
    callers.forEach(wakeUps::add);
    assertThat(callers).map(WakeUpsTest::isAwake).containsExactly(true, true, false, false, false);

    wakeUps.passOn();

    assertThat(callers).map(WakeUpsTest::isAwake).containsExactly(true, true, true, false, false);
  }

  @Test
  void callersThatNeverRunHoldUpNeitherThoseWhoWaitNorLaterOnes() {
    callers.subList(0, 4).forEach(wakeUps::add);

    wakeUps.wakeAll();
    wakeUps.add(callers.get(4));

    assertThat(callers).allMatch(WakeUpsTest::isAwake);
  }

  private static boolean isAwake(CountDownLatch caller) {
    return caller.getCount() == 0;
  }
}
