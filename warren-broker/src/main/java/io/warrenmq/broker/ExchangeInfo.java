package io.warrenmq.broker;

import org.jspecify.annotations.Nullable;

/** An exchange, with the policy that applies to it, if any. */
public record ExchangeInfo(Definitions.Exchange definition, Definitions.@Nullable Policy policy) {}
