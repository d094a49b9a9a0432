/**
 * Sending, declaring and listening on any supported broker. Start at {@link
 * io.warrenmq.client.Warren}.
 */
@NullMarked
package io.warrenmq.client;

import org.jspecify.annotations.NullMarked;
