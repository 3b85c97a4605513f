package dev.baton.notify.send;

import dev.baton.notify.contract.Credential;
import dev.baton.notify.contract.Health;
import dev.baton.notify.contract.Notice;
import dev.baton.notify.contract.Target;
import dev.baton.notify.contract.Webhook;
import dev.baton.notify.contract.Webhooks;
import dev.baton.shared.Log;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.TransientFailure;
import dev.baton.shared.Unreadable;
import dev.baton.shared.attention.Topic;
import dev.baton.shared.secrets.Secrets;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * Delivers what one webhook is owed. An attempt is written before it is made, which keeps a second
 * pass off it and is already its retry. A notice is deleted only after a 2xx.
 */
public final class Courier {
  private static final int MAX_PENDING = 1000;

  /** A notice that the target keeps refusing sinks below the rest, so it blocks none. */
  private static final Comparator<Row<Notice>> TURN =
      Comparator.comparing(
          Row::value,
          Comparator.comparing((Notice it) -> !isTest(it))
              .thenComparing(Notice::attempts)
              .thenComparing(Notice::at));

  private final Platform platform;
  private final Table table;
  private final Webhooks webhooks;
  private final Secrets secrets;
  private final Sender sender;

  public Courier(Platform platform, Secrets secrets, Sender sender) {
    this.platform = platform;
    this.table = new Table(platform);
    this.webhooks = new Webhooks(platform);
    this.secrets = secrets;
    this.sender = sender;
  }

  /** Stops at the first failure, so a dead target costs one attempt. */
  public void serve(Webhook webhook, BooleanSupplier maySend) {
    List<Row<Notice>> due =
        withoutHopeless(webhook).stream()
            .filter(row -> !platform.now().isBefore(row.value().notBefore()))
            .sorted(TURN)
            .toList();
    for (Row<Notice> row : due) {
      // Read for each, since it may have been removed, or been asked by its target to pause.
      Optional<Webhook> current =
          webhooks.find(webhook.id()).map(Row::value).filter(it -> isOpenTo(it, row.value()));
      if (current.isEmpty() || !maySend.getAsBoolean() || !deliver(current.get(), row)) {
        return;
      }
    }
  }

  private boolean isOpenTo(Webhook webhook, Notice notice) {
    Instant retryAt = webhook.health().retryAt();
    return webhook.active()
        && (isTest(notice) || retryAt == null || !platform.now().isBefore(retryAt));
  }

  /** Returns false if it failed, or if another pass is at work on this webhook. */
  private boolean deliver(Webhook webhook, Row<Notice> row) {
    Notice notice = row.value();
    Optional<Row<Notice>> begun =
        table.write(
            row, notice.attempted(platform.now().plus(Retries.ofNotice(notice.attempts()))));
    if (begun.isEmpty()) {
      return false;
    }
    Sender.Reply reply = send(webhook, notice);
    Health.Result result = result(notice, reply);
    String retryAfter = reply instanceof Sender.Answered answered ? answered.retryAfter() : null;
    Instant retryAt =
        result.at().plus(Retries.ofWebhook(webhook.health().failures(), retryAfter, result.at()));
    webhooks.change(webhook.id(), it -> it.with(it.health().after(result, retryAt)));
    if (result.delivered() || isTest(notice)) {
      table.delete(begun.get());
    }
    if (!result.delivered()) {
      warn(webhook, "did not take " + notice.id() + ": " + result.detail());
    }
    return result.delivered();
  }

  private Sender.Reply send(Webhook webhook, Notice notice) {
    try {
      Optional<String> stored = secrets.get(Credential.nameOf(webhook.id()));
      Credential credential = Credential.decode(stored.orElse(""));
      Message message = Message.of(notice, credential.key(), platform.now());
      return sender.post(Target.parse(credential.url()), message.headers(), message.body());
    } catch (Unreadable | Refusal e) {
      return new Sender.Unanswered(
          "its URL is missing from the secret store, or damaged: remove it and add it again");
    } catch (TransientFailure e) {
      // It counts as an attempt, or a lost permission would silence the webhook unnoticed.
      platform.log().failure("reading the URL of " + webhook.id(), e);
      return new Sender.Unanswered("its URL could not be read: see the notify function's log");
    }
  }

  private Health.Result result(Notice notice, Sender.Reply reply) {
    Topic type = notice.concern().type();
    if (reply instanceof Sender.Answered answered) {
      int status = answered.status();
      String detail = "HTTP " + status + (status / 100 == 3 ? ", and no redirect is followed" : "");
      return new Health.Result(
          notice.id(), type, platform.now(), status / 100 == 2, status, detail);
    }
    String why = ((Sender.Unanswered) reply).why();
    return new Health.Result(notice.id(), type, platform.now(), false, null, why);
  }

  /** Drops the notices whose time is up, and the oldest of too many. */
  private List<Row<Notice>> withoutHopeless(Webhook webhook) {
    Instant oldest = platform.now().minus(Retries.PATIENCE);
    List<Row<Notice>> newestFirst =
        webhooks.pending(webhook).stream()
            .sorted(Comparator.comparing((Row<Notice> row) -> row.value().queuedAt()).reversed())
            .toList();
    List<Row<Notice>> kept =
        newestFirst.stream()
            .limit(MAX_PENDING)
            .takeWhile(row -> row.value().queuedAt().isAfter(oldest))
            .toList();
    List<Row<Notice>> hopeless = newestFirst.subList(kept.size(), newestFirst.size());
    if (!hopeless.isEmpty()) {
      hopeless.forEach(table::delete);
      long total = webhook.health().dropped() + hopeless.size();
      webhooks.change(webhook.id(), it -> it.with(it.health().withDropped(total)));
      warn(webhook, "will never get " + hopeless.size() + " of its notices");
    }
    return kept;
  }

  private void warn(Webhook webhook, String predicate) {
    platform.log().write(Log.Level.WARNING, "the webhook " + webhook.id() + " " + predicate);
  }

  private static boolean isTest(Notice notice) {
    return notice.concern().type() == Topic.WEBHOOK_TEST;
  }
}
