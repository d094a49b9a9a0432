/** Gives the client the {@code embedded:} URI. Applications need only have it on the class path. */
@NullMarked
package io.warrenmq.embedded;

import org.jspecify.annotations.NullMarked;
