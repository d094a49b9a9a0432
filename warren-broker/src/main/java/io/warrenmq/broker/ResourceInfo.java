package io.warrenmq.broker;

/** The bytes that a broker's messages take and may take, and whether that blocks publishers. */
public record ResourceInfo(
    long memoryUsed, long memoryBudget, boolean memoryAlarm, long minFreeDisk, boolean diskAlarm) {}
