package dev.baton.notify.contract;

import dev.baton.shared.table.ItemType;
import dev.baton.shared.table.Stored;
import java.time.Instant;

/**
 * A webhook, without its secrets. The item comes before them and goes after them, so none is ever
 * left that nothing points to.
 *
 * @param stageAt when it entered its stage
 */
public record Webhook(Identity identity, Stage stage, Instant stageAt, Told told, Health health)
    implements Stored {
  public static final ItemType<Webhook> TYPE = new ItemType<>(Webhook.class, 1);

  /** What never changes. */
  public record Identity(
      String id, String host, Interest interest, String createdBy, Instant createdAt) {}

  /** Only one that is active is shown, or told anything. */
  public enum Stage {
    ADDING,
    ACTIVE,
    REMOVED
  }

  public String id() {
    return identity.id();
  }

  public Interest interest() {
    return identity.interest();
  }

  public boolean active() {
    return stage == Stage.ACTIVE;
  }

  public Webhook entering(Stage next, Instant now) {
    return next == stage ? this : new Webhook(identity, next, now, told, health);
  }

  public Webhook with(Told changed) {
    return new Webhook(identity, stage, stageAt, changed, health);
  }

  public Webhook with(Health changed) {
    return new Webhook(identity, stage, stageAt, told, changed);
  }
}
