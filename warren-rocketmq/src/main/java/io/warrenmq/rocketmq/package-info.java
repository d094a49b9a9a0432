/**
 * The {@code rocketmq://} transport, and what only RocketMQ offers: see {@link
 * io.warrenmq.rocketmq.Rocket}.
 */
@NullMarked
package io.warrenmq.rocketmq;

import org.jspecify.annotations.NullMarked;
