package dev.baton.notify.contract;

import dev.baton.shared.Platform;
import dev.baton.shared.attention.Concern;
import dev.baton.shared.attention.Topic;
import dev.baton.shared.attention.Watch;
import dev.baton.shared.table.Row;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A webhook that takes nothing cannot say so itself, so the status and the others do. */
public record WebhookWatch(Platform platform) implements Watch {
  private static final Duration LASTING = Duration.ofMinutes(15);

  @Override
  public List<Concern> always() {
    List<Concern> found = new ArrayList<>();
    new Webhooks(platform)
        .all(key -> found.add(Concern.unreadable(key))).stream()
            .map(Row::value)
            .filter(Webhook::active)
            .forEach(webhook -> failing(webhook).ifPresent(found::add));
    return found;
  }

  /** Whether a concern is this webhook's own failure. */
  public static boolean isAbout(Concern concern, Webhook webhook) {
    return concern.type() == Topic.WEBHOOK_FAILING && concern.id().endsWith(webhook.id());
  }

  private Optional<Concern> failing(Webhook webhook) {
    Instant since = webhook.health().failingSince();
    Health.Result last = webhook.health().last();
    Instant retryAt = webhook.health().retryAt();
    if (since == null || last == null || retryAt == null) {
      return Optional.empty();
    }
    // A target that asks for a long pause is not tried again, and takes nothing all the same.
    Instant enough = since.plus(LASTING);
    if (platform.now().isBefore(enough) || retryAt.isBefore(enough)) {
      return Optional.empty();
    }
    String message =
        "The webhook %s to %s has taken nothing since %s: %s"
            .formatted(webhook.id(), webhook.identity().host(), Concern.time(since), last.detail());
    Concern concern =
        Concern.of(
                Topic.WEBHOOK_FAILING, webhook.id(), message, "baton notify test " + webhook.id())
            .begunAt(since);
    String app = webhook.interest().app();
    return Optional.of(app == null ? concern : concern.in(app));
  }
}
