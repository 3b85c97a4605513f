package dev.baton.notify.contract;

import dev.baton.shared.Hashes;
import dev.baton.shared.Log;
import dev.baton.shared.Platform;
import dev.baton.shared.attention.Concern;
import dev.baton.shared.attention.News;
import dev.baton.shared.store.Key;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Reads and writes webhooks, and the notices that they are owed. */
public final class Webhooks {
  private static final String PARTITION = "webhook";

  private final Platform platform;
  private final Table table;

  public Webhooks(Platform platform) {
    this.platform = platform;
    this.table = new Table(platform);
  }

  /** In whatever stage. {@link WebhookWatch} tells of those that cannot be read. */
  public List<Row<Webhook>> all() {
    return all(unreadable -> {});
  }

  List<Row<Webhook>> all(Consumer<Key> passedOver) {
    return table.readable(Webhook.TYPE, PARTITION, passedOver);
  }

  public List<Webhook> active() {
    return all().stream().map(Row::value).filter(Webhook::active).toList();
  }

  public Optional<Row<Webhook>> find(String id) {
    return table.find(Webhook.TYPE, new Key(PARTITION, id));
  }

  /** Stores it unless its id is taken. */
  void create(Webhook webhook) {
    table.putOnce(Webhook.TYPE, new Key(PARTITION, webhook.id()), webhook);
  }

  /** Changes a webhook, unless it is gone. */
  public Optional<Webhook> change(String id, UnaryOperator<Webhook> change) {
    return find(id)
        .map(first -> table.update(() -> find(id).orElse(first), change))
        .map(Row::value);
  }

  /**
   * Queues a notice, unless it is queued already.
   *
   * @param key from which its id derives
   * @return that id
   */
  public String queue(Webhook webhook, String key, Concern concern, Instant at) {
    String id = "msg_" + Hashes.sha256(webhook.id() + " " + key).substring(0, 24);
    Instant now = platform.now();
    Notice notice = new Notice(id, concern, at, now, 0, Instant.EPOCH);
    table.putOnce(Notice.TYPE, new Key(noticesOf(webhook), id), notice);
    return id;
  }

  public List<Row<Notice>> pending(Webhook webhook) {
    return table.readable(Notice.TYPE, noticesOf(webhook), this::warnOfUnreadable);
  }

  /** What is yet to be queued for them. */
  public List<Row<News>> news() {
    return table.readable(News.TYPE, News.PARTITION, this::warnOfUnreadable);
  }

  private void warnOfUnreadable(Key key) {
    platform.log().write(Log.Level.WARNING, Concern.unreadable(key).message());
  }

  private static String noticesOf(Webhook webhook) {
    return "notice#" + webhook.id();
  }
}
