/** What every row is made of: threads, timing, the check of arrivals, figures and goals. */
@NullMarked
package io.warrenmq.bench.run;

import org.jspecify.annotations.NullMarked;
