/** The command that runs Warren's benchmarks. */
@NullMarked
package io.warrenmq.bench;

import org.jspecify.annotations.NullMarked;
