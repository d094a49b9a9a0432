/** The HTTP port: logins, guards, routes, listings and the console's files. */
@NullMarked
package io.warrenmq.server.http;

import org.jspecify.annotations.NullMarked;
