/** Leads the log of RocketMQ's classes to SLF4J. Not API. */
@NullMarked
package io.warrenmq.rocketmq.logging;

import org.jspecify.annotations.NullMarked;
