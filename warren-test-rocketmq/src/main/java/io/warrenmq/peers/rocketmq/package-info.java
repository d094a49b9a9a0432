/** A real RocketMQ for tests and benchmarks. */
@NullMarked
package io.warrenmq.peers.rocketmq;

import org.jspecify.annotations.NullMarked;
