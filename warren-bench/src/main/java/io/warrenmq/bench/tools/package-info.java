/** The command line, the HTTP API and the time that a broker takes to start. */
@NullMarked
package io.warrenmq.bench.tools;

import org.jspecify.annotations.NullMarked;
