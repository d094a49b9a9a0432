/** A broker in another process, Warren's or RabbitMQ, as commands reach it. */
@NullMarked
package io.warrenmq.server.remote;

import org.jspecify.annotations.NullMarked;
