/** The command line: one class for each command. */
@NullMarked
package io.warrenmq.server.cli;

import org.jspecify.annotations.NullMarked;
