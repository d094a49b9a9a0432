package io.warrenmq.client;

/** A mandatory message that reached no queue. */
public record ReturnedMessage(
    Message message, int replyCode, String replyText, String exchange, String routingKey) {}
