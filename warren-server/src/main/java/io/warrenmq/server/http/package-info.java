/** The HTTP API, and the serving of the console's files. */
@NullMarked
package io.warrenmq.server.http;

import org.jspecify.annotations.NullMarked;
