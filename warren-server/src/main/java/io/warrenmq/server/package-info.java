/** The entry point of warren.jar. */
@NullMarked
package io.warrenmq.server;

import org.jspecify.annotations.NullMarked;
