/** Virtual hosts, exchanges and bindings. */
@NullMarked
package io.warrenmq.broker.routing;

import org.jspecify.annotations.NullMarked;
