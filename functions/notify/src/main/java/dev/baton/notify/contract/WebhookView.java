package dev.baton.notify.contract;

import dev.baton.shared.attention.Topic;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A webhook as the API shows it.
 *
 * @param on as it was given
 * @param types what that stands for
 * @param pending how many notices it is owed
 */
record WebhookView(
    String id,
    String host,
    @Nullable String app,
    List<String> on,
    List<Topic> types,
    String createdBy,
    Instant createdAt,
    int pending,
    long dropped,
    Health.@Nullable Result last,
    List<Health.Result> tests,
    @Nullable Instant failingSince,
    @Nullable Instant retryAt) {
  static WebhookView of(Webhook webhook, int pending) {
    Webhook.Identity identity = webhook.identity();
    Health health = webhook.health();
    return new WebhookView(
        identity.id(),
        identity.host(),
        identity.interest().app(),
        identity.interest().on(),
        identity.interest().types(),
        identity.createdBy(),
        identity.createdAt(),
        pending,
        health.dropped(),
        health.last(),
        health.tests(),
        health.failingSince(),
        pending == 0 ? null : health.retryAt());
  }
}
