/** Order, consumers, expiry and dead letters. */
@NullMarked
package io.warrenmq.broker.queue;

import org.jspecify.annotations.NullMarked;
