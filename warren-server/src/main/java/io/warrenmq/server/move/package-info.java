/** Moves definitions and messages from one broker to another. */
@NullMarked
package io.warrenmq.server.move;

import org.jspecify.annotations.NullMarked;
