/** A load generator for any AMQP 0-9-1 broker, so cheap that the broker is the bottleneck. */
@NullMarked
package io.warrenmq.bench.load;

import org.jspecify.annotations.NullMarked;
