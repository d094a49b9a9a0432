/** One checksummed log for all queues and definitions, and what keeps it small. */
@NullMarked
package io.warrenmq.broker.store;

import org.jspecify.annotations.NullMarked;
