/** Shared with {@code warren-junit}; no part of the API. */
@NullMarked
package io.warrenmq.springamqp.redirect;

import org.jspecify.annotations.NullMarked;
