package io.warrenmq.examples.orders;

/** The price of an order. */
public record Quote(int orderId, int cents) {}
