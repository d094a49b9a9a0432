/** Users, passwords and permissions. */
@NullMarked
package io.warrenmq.broker.auth;

import org.jspecify.annotations.NullMarked;
