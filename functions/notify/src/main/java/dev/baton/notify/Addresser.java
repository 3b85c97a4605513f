package dev.baton.notify;

import dev.baton.notify.contract.Told;
import dev.baton.notify.contract.Webhook;
import dev.baton.notify.contract.WebhookWatch;
import dev.baton.notify.contract.Webhooks;
import dev.baton.shared.Platform;
import dev.baton.shared.attention.Concern;
import dev.baton.shared.attention.News;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Turns news and concerns into notices. A notice is queued before its cause is ticked off, under an
 * id that derives from the cause, so a kill in between queues the same one again.
 */
record Addresser(Platform platform) {
  /** News is deleted whether or not anybody wants it. */
  void spreadNews(BooleanSupplier hasTime) {
    Table table = new Table(platform);
    Webhooks webhooks = new Webhooks(platform);
    List<Row<News>> rows = webhooks.news();
    // Read after the news, so that no webhook is missed that was there before it.
    List<Webhook> active = rows.isEmpty() ? List.of() : webhooks.active();
    for (Row<News> row : rows) {
      News news = row.value();
      if (!hasTime.getAsBoolean()) {
        return;
      }
      active.stream()
          .filter(it -> it.interest().covers(news.concern()))
          .filter(it -> !news.at().isBefore(it.identity().createdAt()))
          .forEach(it -> webhooks.queue(it, news.concern().id(), news.concern(), news.at()));
      table.delete(row);
    }
  }

  /** Queues each concern that a webhook has not been told of. */
  void tell(Webhook webhook, List<Concern> concerns, BooleanSupplier hasTime) {
    Webhooks webhooks = new Webhooks(platform);
    Instant now = platform.now();
    Told told = webhook.told();
    List<Concern> present =
        concerns.stream()
            .filter(it -> webhook.interest().covers(it) && !WebhookWatch.isAbout(it, webhook))
            .toList();
    List<Concern> queued = new ArrayList<>();
    for (Concern concern : told.untold(present)) {
      if (queued.isEmpty() || hasTime.getAsBoolean()) {
        webhooks.queue(webhook, told.noticeKey(concern), concern, now);
        queued.add(concern);
      }
    }
    if (!told.with(queued).seeing(present, now).equals(told)) {
      webhooks.change(webhook.id(), it -> it.with(it.told().with(queued).seeing(present, now)));
    }
  }
}
