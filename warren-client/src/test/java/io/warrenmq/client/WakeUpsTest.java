package io.warrenmq.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WakeUpsTest {
  private final WakeUps wakeUps = new WakeUps(2);
  private final List<Integer> started = new ArrayList<>();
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

  @Test
  void aSendStartsAtOnceWhenNoCallerWaitsToBeWoken() {
    callers.subList(0, 2).forEach(wakeUps::add);

    send(1);

    assertThat(started).containsExactly(1);
  }

  @Test
  void sendsStartTogetherAndInOrderOnceTheLastCallerIsAwake() {
    callers.forEach(wakeUps::add);
    for (int caller = 1; caller < callers.size(); caller++) {
      wakeUps.passOn();
      send(caller);
    }
    assertThat(started).isEmpty();

    wakeUps.passOn();
    send(5);

    assertThat(started).containsExactly(1, 2, 3, 4, 5);
  }

  @Test
  void callersThatNeverRunHoldUpNoSendForLong() {
    callers.forEach(wakeUps::add);
    send(1);

    wakeUps.wakeAll();
    send(2);

    assertThat(started).containsExactly(1, 2);
  }

  @Test
  void onlySoManySendsAreGathered() {
    callers.forEach(wakeUps::add);

    IntStream.rangeClosed(0, WakeUps.MOST_GATHERED).forEach(this::send);

    assertThat(started).hasSize(WakeUps.MOST_GATHERED);
  }

  private void send(int number) {
    wakeUps.startWithOthers(() -> started.add(number));
  }

  private static boolean isAwake(CountDownLatch caller) {
    return caller.getCount() == 0;
  }
}
