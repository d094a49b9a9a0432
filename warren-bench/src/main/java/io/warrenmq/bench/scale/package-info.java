/** Warren's broker with deep queues, large topologies and long runs, in little memory. */
@NullMarked
package io.warrenmq.bench.scale;

import org.jspecify.annotations.NullMarked;
