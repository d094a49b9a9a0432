/** The transport for AMQP 0-9-1 brokers. Not API. */
@NullMarked
package io.warrenmq.client.amqp;

import org.jspecify.annotations.NullMarked;
