/** A broker for a JUnit Jupiter test. Start at {@link io.warrenmq.junit.WarrenTest}. */
@NullMarked
package io.warrenmq.junit;

import org.jspecify.annotations.NullMarked;
