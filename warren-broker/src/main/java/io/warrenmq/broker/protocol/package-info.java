/** AMQP 0-9-1 on the wire: frames, methods, field tables and messages. */
@NullMarked
package io.warrenmq.broker.protocol;

import org.jspecify.annotations.NullMarked;
