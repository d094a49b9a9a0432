/** An AMQP 0-9-1 broker as a library. This package is the API; those below it are not. */
@NullMarked
package io.warrenmq.broker;

import org.jspecify.annotations.NullMarked;
