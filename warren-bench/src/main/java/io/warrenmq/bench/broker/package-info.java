/** Warren's broker beside RabbitMQ. */
@NullMarked
package io.warrenmq.bench.broker;

import org.jspecify.annotations.NullMarked;
