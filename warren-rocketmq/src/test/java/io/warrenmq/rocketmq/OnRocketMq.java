package io.warrenmq.rocketmq;

import io.warrenmq.client.Declarable;
import io.warrenmq.client.Queue;
import io.warrenmq.client.Warren;
import io.warrenmq.contract.Contract;
import io.warrenmq.peers.rocketmq.RocketMq;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A test on the shared servers. */
abstract class OnRocketMq extends Contract {
  OnRocketMq() {
    super(() -> RocketMq.shared().uri().toString());
  }

  final BlockingQueue<String> heard(Warren client, Queue queue, Declarable... topology) {
    BlockingQueue<String> heard = new LinkedBlockingQueue<>();
    closedAfterwards(client.listener(String.class, queue).declare(topology).handle(heard::add));
    return heard;
  }

  final Warren another() {
    return connect(settings -> settings);
  }
}
