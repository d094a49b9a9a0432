/**
 * The {@code rocketmq://} transport. Applications use {@link io.warrenmq.rocketmq.RocketOptions}
 * and {@link io.warrenmq.rocketmq.LocalTransactions}.
 */
@NullMarked
package io.warrenmq.rocketmq;

import org.jspecify.annotations.NullMarked;
