/** RabbitMQ's JSON for definitions, read and written. */
@NullMarked
package io.warrenmq.server.json;

import org.jspecify.annotations.NullMarked;
