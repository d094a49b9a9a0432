/**
 * A small order service on the Spring Boot starter. It runs on any broker that {@code warren.uri}
 * names.
 */
@NullMarked
package io.warrenmq.examples.orders;

import org.jspecify.annotations.NullMarked;
