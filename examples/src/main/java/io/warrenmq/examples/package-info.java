/** Programs that the docs quote. */
@NullMarked
package io.warrenmq.examples;

import org.jspecify.annotations.NullMarked;
