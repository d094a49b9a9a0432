/** The brokers and other programs that a run starts. */
@NullMarked
package io.warrenmq.bench.process;

import org.jspecify.annotations.NullMarked;
