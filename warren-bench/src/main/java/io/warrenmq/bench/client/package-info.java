/** Warren's client beside the clients that its users have today. */
@NullMarked
package io.warrenmq.bench.client;

import org.jspecify.annotations.NullMarked;
