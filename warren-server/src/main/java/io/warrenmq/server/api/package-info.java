/** The resources of the HTTP API, under RabbitMQ's paths and in its JSON. */
@NullMarked
package io.warrenmq.server.api;

import org.jspecify.annotations.NullMarked;
