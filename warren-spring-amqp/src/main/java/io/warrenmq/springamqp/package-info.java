/** Runs an unchanged Spring AMQP application on the embedded broker. */
@NullMarked
package io.warrenmq.springamqp;

import org.jspecify.annotations.NullMarked;
