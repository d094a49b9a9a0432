package io.warrenmq.examples.orders;

/** An order as it travels between the parts of the service. */
public record Order(int id, String item, int quantity, String card) {}
