/** Warren's client in a Spring application. Start at {@link io.warrenmq.spring.WarrenListener}. */
@NullMarked
package io.warrenmq.spring;

import org.jspecify.annotations.NullMarked;
