/** What tests and benchmarks run against: a real RabbitMQ, a faulty network and certificates. */
@NullMarked
package io.warrenmq.peers;

import org.jspecify.annotations.NullMarked;
