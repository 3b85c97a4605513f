package dev.baton.notify;

import dev.baton.notify.contract.Credential;
import dev.baton.notify.contract.Webhook;
import dev.baton.notify.contract.Webhooks;
import dev.baton.shared.Platform;
import dev.baton.shared.secrets.SecretStore;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import java.time.Duration;

/** Clears away a webhook that has been removed, or whose adding stopped half-way. */
record Clearance(Platform platform, SecretStore secrets) {
  /** By then no request or pass that knew of the webhook can still be writing for it. */
  private static final Duration GRACE = Duration.ofMinutes(10);

  void attend(Row<Webhook> row) {
    Webhook webhook = row.value();
    if (platform.now().isBefore(webhook.stageAt().plus(GRACE))) {
      return;
    }
    Table table = new Table(platform);
    if (webhook.stage() == Webhook.Stage.ADDING) {
      table.write(row, webhook.entering(Webhook.Stage.REMOVED, platform.now()));
    } else if (webhook.stage() == Webhook.Stage.REMOVED) {
      secrets.delete(Credential.nameOf(webhook.id()));
      new Webhooks(platform).pending(webhook).forEach(table::delete);
      table.delete(row);
    }
  }
}
