/** Sockets, channels and confirms. */
@NullMarked
package io.warrenmq.broker.connection;

import org.jspecify.annotations.NullMarked;
